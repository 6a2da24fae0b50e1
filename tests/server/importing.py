"""Made-up exports, and a GM who imports them."""

import json
from base64 import b64encode

from tests.adapters.documents import actor, item
from tests.roll20.messages import rows


def gear(name, identifier=None, **system):
    """A weapon, with an id as long as Foundry's if it has one."""
    weapon = item(name, "weapon", "martialM", **{"weight": {"value": 3}, "quantity": 1} | system)
    return weapon | ({"_id": identifier.ljust(16, "X")} if identifier else {})


def pc(name, identifier, *items, type="character"):
    return actor(name, *items, type=type) | ({"_id": identifier} if identifier else {})


def npc(name, identifier, *items):
    return pc(name, identifier, *items, type="npc")


def roll20(name, identifier, *attributes):
    sheet = [{"name": key, "current": value} for part in attributes for key, value in part]
    return {"name": name, "oldId": identifier, "attribs": [{"name": "pb", "current": 2}, *sheet]}


def inventory(*names, first=0):
    return rows("inventory", *({"itemname": name} for name in names), first=first)


class Importer:
    """Each document is a file of its own."""

    def __init__(self, link):
        self.link = link

    def inspect(self, document):
        reply = self.link.inspect(base64=b64encode(json.dumps(document).encode()).decode())
        return {"found": reply["found"], "characters": reply["characters"]}

    def preview(self, *documents, **fields):
        return self.link.preview_import(files=list(map(self.inspect, documents)), **{"whole": True} | fields)

    def take(self, *documents, **fields):
        """Imports as the page does, and checks that the preview told the truth."""
        request = {"files": list(map(self.inspect, documents)), "whole": True} | fields
        before = self.link.list()["items"]
        preview = self.link.preview_import(**request)
        assert self.link.list()["items"] == before
        reply = self.link.ask("import", digest=preview["digest"], **request)
        assert reply["ok"], reply
        after = {each["item"]: each for each in self.link.list()["items"]}
        steps = {step["item"]: step for step in preview["steps"]}
        said = {
            outcome: {key for key in steps if steps[key]["outcome"] == outcome}
            for outcome in ("added", "moved", "removed")
        }
        keys = {each["item"] for each in before}
        assert (keys - after.keys(), after.keys() - keys - said["moved"]) == (said["removed"], said["added"])
        for key in steps.keys() & after.keys():
            assert (after[key]["name"], after[key]["owner"]) == (steps[key]["name"], steps[key]["owner"])
        return reply

    def answer(self, choice, *documents):
        """Imports with the one question in doubt answered by the choice that has this text in it."""
        [question] = (each for each in self.preview(*documents)["questions"] if each["unsure"])
        [answer] = (each["answer"] for each in question["choices"] if choice in each["text"])
        return self.take(*documents, answers={question["id"]: answer})

    def find(self, owner, name):
        [found] = (e for e in self.link.list()["items"] if (e["owner"], e["name"]) == (owner, name))
        return found

    def wear(self, owner, name, condition):
        self.link.set(item=self.find(owner, name)["item"], state={"condition": condition})

    def edit(self, owner, name, /, **edits):
        found = self.find(owner, name)
        self.link.track(**{"item": found["item"], "kind": found["kind"], "name": name} | edits)

    def remove(self, owner, name):
        self.link.archive(items=[self.find(owner, name)["item"]])

    def held(self):
        """Such as ["Mara: Sword 4"]."""
        tracked = (each for each in self.link.list()["items"] if each["tracked"])
        return sorted(f"{each['owner']}: {each['name']} {each['state']['condition']}" for each in tracked)
