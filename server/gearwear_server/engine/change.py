"""A change being made to a world. Nothing of it shows until it is whole and recorded."""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random
from time import time
from typing import Any

from gearwear_rules.chance import Chance, TableChance
from gearwear_rules.engine import AnyGear, Outcome, resolve, validate_rolls
from gearwear_rules.errors import UnavailableError
from gearwear_rules.events import Event
from gearwear_rules.gear import Environment
from gearwear_rules.model import MOST
from gearwear_rules.stack import Stack
from gearwear_server.engine import present
from gearwear_server.engine.index import Index
from gearwear_server.engine.records import (
    CLOCK,
    EMPTY,
    ITEM_CELLS,
    PARTY,
    SETTINGS,
    STOCK,
    WEAR,
    WORLD_CELLS,
    Cell,
    Wear,
)
from gearwear_server.engine.world import Played, Rulebook, World
from gearwear_server.protocol import Request, Rolling
from gearwear_server.protocol.frames import Message
from gearwear_server.storage.database import Draft
from gearwear_server.storage.journal import Journal

_IN_HISTORY = ("name", "owner", "status", "label", "gauge")


class Change(World):
    """The world as it will be. Handlers read and write it, and it gathers their reply."""

    def __init__(self, world: World, journal: Journal, request: Request, random: Random) -> None:
        self.cells = {}
        self._index = Index()
        self.descriptions = world.descriptions.copy()
        self.rulebook = world.rulebook
        self.journal = journal
        self.cause = request.type
        """What the entry counts as. A relayed event is a use, say, or an undo."""
        self.time = time()
        self.notable = False
        """The table should be told."""
        self.report: Message = {}
        self.undone: list[str] = []
        self.burnt: list[str] = []
        self._world = world
        self._request = request
        self._random = random
        self._notes: dict[str, Message] = {}
        self.shown: dict[str, None] = {}
        self._spent: dict[str, float] = {"hours": 0, "parts": 0, "supplies": 0, "money": 0}
        self._gained: dict[str, float] = {"parts": 0, "supplies": 0, "money": 0}
        self._environment: Environment | None = None
        self._rolling: Rolling | None = None
        self._supplied: set[str] = set()
        """The names of the supplied rolls that have not been used yet."""
        self.chance: Chance
        if isinstance(request, Rolling):
            self.roll_as(request)
        else:
            self.chance = TableChance(random)

    @property
    def id(self) -> str:
        return self._request.id

    def roll_as(self, request: Rolling) -> None:
        """Take on the table's dice, and where and how openly they were rolled."""
        validate_rolls(self.rules, request.rolls)
        self._rolling = request
        self._take_dice(self._random)
        self._environment = request.environment
        self.notable = request.announce
        self.report["private"] = request.private

    def with_the_same_dice(self, keys: list[str]) -> Iterator[str]:
        """Yield each key, with the dice set to fall as they did for the first."""
        if len(keys) < 2:
            yield from keys
            return
        seed = self._random.random()
        for key in keys:
            self._take_dice(Random(seed))
            yield key

    def _take_dice(self, random: Random) -> None:
        assert self._rolling is not None
        self.chance = TableChance(random, self._rolling.rolls, self._rolling.natural)
        self._supplied = set(self._rolling.rolls)

    def cell(self, name: str) -> Cell:
        return self.cells.get(name) or self._world.cells.get(name, EMPTY)

    def names(self, group: str) -> Iterable[str]:
        return chain(self._world.names(group), super().names(group))

    def show(self, key: str) -> None:
        """Put an item in the reply, changed or not."""
        self.shown[key] = None

    def write(self, name: str, value: Any, *, secretly: bool = False) -> None:
        """Set a cell. A change that only the GM may know of leaves its revision alone."""
        revision = self._world.cell(name).revision + 1
        self.put(name, Cell(value, self.cell(name).revision if secretly else revision))
        if name.startswith(ITEM_CELLS):
            self.show(name.partition(":")[2])
        elif name == SETTINGS:
            self.rulebook = Rulebook(value)

    def update(self, name: str, value: Any) -> None:
        """Set a cell, unless it is so already."""
        if value != self.cell(name).value:
            self.write(name, value)

    def note(self, key: str) -> Message:
        """What the journal will say of this change to an item, or to the cell of this name."""
        return self._notes.setdefault(key, {})

    def set_stock(self, line: str, amount: float) -> None:
        self.update(STOCK + line, _tidy(amount))

    def add_stock(self, line: str, amount: float) -> None:
        held = _tidy((self.cell(STOCK + line).value or 0) + amount)
        if not 0 <= held <= MOST:
            raise UnavailableError(f"That would leave {held:g} of {line} in stock.")
        if amount:
            self.write(STOCK + line, held)

    def keep(self, key: str, gear: AnyGear, stack: Stack | None = None, *, secretly: bool = False) -> None:
        """Store an item's state under the present rules, beside its states under others."""
        name, last = WEAR + key, self.played(key)
        stored = self.cell(name).value or {}
        if last and vars(gear.state) == vars(last.gear.state):  # Most shots move only the meters.
            states, seen = last.wear.value["states"], last.appearance
        else:
            others = stored.get("states", {})
            states, seen = {**others, self.rules.id: gear.state.model_dump(mode="json")}, None
        meters = {**present.meters(gear.meters), "combat_turn": gear.meters.combat_turn}
        value = {**stored, "states": states, "meters": meters}
        if stack:
            aside = {self.rules.id: [state.model_dump(mode="json") for state in stack.aside]}
            value |= {"aside": stored.get("aside", {}) | aside, "pieces": stack.pieces}
            value = Wear(**value).stored()
        self.write(name, value, secretly=secretly)
        if not self._environment:  # Or it would be shown as if it lived there.
            self.described(key).played = Played(self.cells[name], self.rulebook, gear, seen)

    def play(self, key: str, event: Event) -> Outcome:
        """Run the rules on an item, and take on all that follows."""
        last = None if self._environment else self.played(key)
        before = last.gear if last else self.gear(key, self._environment)
        stack, pieces_changed = self.stack(key, before), False
        if stack:
            was = list(stack.aside), stack.pieces
            outcome = stack.play(event, self.chance, self.party(), self.profile(key).quantity)
            # A stack that has only grown needs no entry until it is used.
            pieces_changed = stack.aside != was[0] or stack.pieces < was[1]
        else:
            outcome = resolve(self.rules, before, event, self.chance, self.party())
        after = outcome.gear
        if outcome.rolls or outcome.facts or after != before or pieces_changed:
            in_the_open = self._note_outcome(key, outcome) or after.meters != before.meters or pieces_changed
            looks_the_same = after.state.public() == before.state.public()
            self.keep(key, after, stack, secretly=looks_the_same and not in_the_open)
        if outcome.party_state is not None:
            self.update(PARTY + self.rules.id, outcome.party_state.model_dump(mode="json"))
        if outcome.hours or outcome.spent or outcome.gained:
            self._pay(key, outcome)
        return outcome

    def _note_outcome(self, key: str, outcome: Outcome) -> bool:
        """Returns whether any of it is public."""
        note = self.note(key)
        for roll in outcome.rolls:
            shown = present.roll(key, roll, typed=roll.name in self._supplied)
            self._supplied.discard(roll.name)
            note.setdefault("secret_rolls" if roll.secret else "rolls", []).append(shown)
        for fact in outcome.facts:
            note.setdefault("secret_facts" if fact.secret else "facts", []).append(present.fact(key, fact))
        return "rolls" in note or "facts" in note

    def _pay(self, key: str, outcome: Outcome) -> None:
        note = self.note(key)
        sides = ("spent", self._spent, outcome.cost()), ("gained", self._gained, outcome.proceeds())
        for side, totals, amounts in sides:
            noted = note.setdefault(side, {})
            for name, amount in amounts.items():
                totals[name] += amount
                noted[name] = noted.get(name, 0) + amount
        if self.settings.supplies == "tracked":
            for line in outcome.spent.keys() | outcome.gained.keys():
                self.add_stock(line.key, outcome.gained.get(line, 0) - outcome.spent.get(line, 0))

    def reply(self) -> Message:
        told: dict[str, list[Message]] = {"rolls": [], "facts": [], "secret_rolls": [], "secret_facts": []}
        for note in self._notes.values():
            for part in note.keys() & told.keys():
                told[part] += note[part]
        if self.report.get("private"):
            told["secret_rolls"] += told["rolls"]
            told["rolls"] = []
        shown = present.items(self, self.items() if SETTINGS in self.cells else self.shown)
        reply = {
            "entry": self._request.id,
            "cause": self.cause,
            "notable": self.notable,
            "items": shown["items"],
            "gm": {**shown["gm"], "rolls": told["secret_rolls"], "facts": told["secret_facts"]},
            "rolls": told["rolls"],
            "facts": told["facts"],
            "spent": self._spent,
            "gained": self._gained,
            **self.report,
        }
        for name in self.cells:
            if name.startswith(WORLD_CELLS):
                return {**reply, "world": present.summary(self)}
        return reply

    def draft(self, fingerprint: bytes, reply: Message) -> Draft:
        """The entry, ready to be written. For many items that takes a while, so `record` does not do it."""
        when = {"at": self.time, "clock": (self.cell(CLOCK).value or {}).get("seconds", 0)}
        shown = {WEAR + item["item"]: item for item in reply["items"]}
        edits = {}
        for name, after in self.cells.items():
            before = self._world.cell(name)
            note = {**when, "secret": after.revision == before.revision}
            if item := shown.get(name):
                for field in _IN_HISTORY:
                    note[field] = item.get(field)
            note.update(self._notes.get(name.removeprefix(WEAR), ()))
            edits[name] = before.value, after.value, note
        return Draft(self._request.id, self.cause, fingerprint, reply, edits, self.cells)

    def record(self, journal: Journal, draft: Draft) -> None:
        """Write the entry, and make it so in the world."""
        journal.append(draft)
        if self.undone or self.burnt:
            journal.mark_undone(self.undone)
            journal.burn(self.burnt)
        for name, cell in self.cells.items():
            self._world.put(name, cell)
        self._world.rulebook, self._world.descriptions = self.rulebook, self.descriptions


def _tidy(amount: float) -> float:
    """Without the noise of summing floats, and an integer if it is whole."""
    amount = round(amount, 6)
    return int(amount) if amount == int(amount) else amount
