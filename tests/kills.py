"""Kills the server at random moments, while several tables play on and resend what was not answered."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from random import Random
from time import sleep

from websockets.exceptions import ConnectionClosed

from tests.serving import Link, ServerProcess

IN_FLIGHT = 8


class Table:
    """What is acknowledged is never sent again, so a loss leaves the count short, and a repeat over."""

    def __init__(self, port, world):
        self.port, self.world = port, world
        self.sent = self.resent = 0
        self.unanswered = deque()
        with closing(Link(port, world)) as link:
            link.configure(ruleset="therafter")
            link.track(item="rifle", name="Rifle", kind="firearm")

    def connect(self):
        link = Link(self.port, self.world, binary=True)
        self.resent += len(self.unanswered)
        for number in self.unanswered:
            self.post(link, number)
        return link

    def post(self, link, number):
        if number % 2:
            link.post("use", id=str(number), item="rifle", happened=True)
        else:
            link.post("stock", id=str(number), add={"firearm_parts": 1})

    def settle(self, link):
        reply = link.reply()
        assert (reply["id"], reply["ok"]) == (str(self.unanswered.popleft()), True), reply

    def play(self, link):
        with closing(link), suppress(ConnectionClosed):
            while True:
                while len(self.unanswered) < IN_FLIGHT:
                    self.sent += 1
                    self.unanswered.append(self.sent)
                    self.post(link, self.sent)
                self.settle(link)

    def miscount(self):
        with closing(self.connect()) as link:
            while self.unanswered:
                self.settle(link)
            uses, parts = link.item("rifle")["meters"]["uses"], link.stock()["stock"]["firearm_parts"]
        return abs(uses - (self.sent + 1) // 2) + abs(parts - self.sent // 2)


def survive(folder, kills, worlds=4):
    """How many events were sent, how many resent, and how many were lost or doubled."""
    random, server = Random(1), ServerProcess(folder)
    try:
        tables = [Table(server.port, f"world {number}") for number in range(worlds)]
        with ThreadPoolExecutor(worlds) as pool:
            for _ in range(kills):
                playing = [pool.submit(table.play, table.connect()) for table in tables]
                sleep(random.uniform(0.01, 0.3))
                server.kill()
                for each in playing:
                    each.result()
                server.start()
        wrong = sum(table.miscount() for table in tables)
        return sum(table.sent for table in tables), sum(table.resent for table in tables), wrong
    finally:
        server.kill()
