"""A change being made to a world. Nothing of it shows until it is whole and recorded."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain
from random import Random
from time import time
from typing import Any

from gearwear_rules.chance import Chance, TableChance
from gearwear_rules.engine import AnyGear, Outcome, resolve, vet_rolls
from gearwear_rules.errors import UnavailableError
from gearwear_rules.events import Event
from gearwear_rules.gear import Environment
from gearwear_rules.model import MOST
from gearwear_server import present
from gearwear_server.frames import Message
from gearwear_server.index import Index
from gearwear_server.journal import Journal
from gearwear_server.protocol import Request, Rolling
from gearwear_server.records import ITEM_CELLS, PARTY, SETTINGS, STOCK, WEAR, Cell
from gearwear_server.world import Rulebook, World

_RESOURCES = ("parts", "supplies", "money")


class Change(World):
    """The world as it will be. Handlers read and write it, and it gathers their reply."""

    def __init__(self, world: World, journal: Journal, request: Request, random: Random) -> None:
        self.cells = {}
        self._index = Index()
        self.rulebook = world.rulebook
        self.journal = journal
        self.notable = False
        """The table should be told."""
        self.report: Message = {}
        self.undone: list[str] = []
        self.burnt: list[str] = []
        self._world = world
        self._request = request
        self._notes: dict[str, Message] = {}
        self._shown: dict[str, None] = {}
        self._spent: Counter[str] = Counter(dict.fromkeys(("hours", *_RESOURCES), 0))
        self._gained: Counter[str] = Counter(dict.fromkeys(_RESOURCES, 0))
        self._environment: Environment | None = None
        self.chance: Chance = TableChance(random)
        if isinstance(request, Rolling):
            vet_rolls(self.rules, request.rolls)
            self.chance = TableChance(random, request.rolls, request.natural)
            self._environment = request.environment
            self.notable = request.announce
            self.report["private"] = request.private

    def cell(self, name: str) -> Cell:
        return self.cells.get(name) or self._world.cell(name)

    def names(self, group: str) -> Iterable[str]:
        return chain(self._world.names(group), super().names(group))

    def show(self, key: str) -> None:
        """Put an item in the reply, changed or not."""
        self._shown[key] = None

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
        """What the item's history will say of this change."""
        return self._notes.setdefault(key, {})

    def set_stock(self, line: str, amount: float) -> None:
        self.update(STOCK + line, _tidy(amount))

    def add_stock(self, line: str, amount: float) -> None:
        held = _tidy((self.cell(STOCK + line).value or 0) + amount)
        if not 0 <= held <= MOST:
            raise UnavailableError(f"That would leave {held:g} of {line} in stock.")
        if amount:
            self.write(STOCK + line, held)

    def keep(self, key: str, gear: AnyGear, *, secretly: bool = False) -> None:
        """Store an item's state under the present rules, beside its states under others."""
        others = (self.cell(WEAR + key).value or {}).get("states", {})
        states = {**others, self.rules.id: gear.state.model_dump(mode="json")}
        self.write(WEAR + key, {"states": states, "meters": asdict(gear.meters)}, secretly=secretly)

    def play(self, key: str, event: Event) -> Outcome:
        """Run the rules on an item, and take on all that follows."""
        before = self.gear(key, self._environment)
        outcome = resolve(self.rules, before, event, self.chance, self.party())
        after = outcome.gear
        if outcome.rolls or outcome.facts or after != before:
            in_the_open = self._note_outcome(key, outcome) or after.meters != before.meters
            self.keep(key, after, secretly=not in_the_open and after.state.public() == before.state.public())
        if outcome.party_state is not None:
            self.update(PARTY + self.rules.id, outcome.party_state.model_dump(mode="json"))
        if outcome.hours or outcome.spent or outcome.gained:
            self._pay(key, outcome)
        return outcome

    def _note_outcome(self, key: str, outcome: Outcome) -> bool:
        """Returns whether any of it is public."""
        note = self.note(key)
        for roll in outcome.rolls:
            note.setdefault("secret_rolls" if roll.secret else "rolls", []).append(present.roll(key, roll))
        for fact in outcome.facts:
            note.setdefault("secret_facts" if fact.secret else "facts", []).append(present.fact(key, fact))
        return "rolls" in note or "facts" in note

    def _pay(self, key: str, outcome: Outcome) -> None:
        self._spent.update(outcome.cost())
        self._gained.update(outcome.proceeds())
        note = self.note(key)
        for side, amounts in (("spent", outcome.cost()), ("gained", outcome.proceeds())):
            note[side] = {name: note.get(side, {}).get(name, 0) + amount for name, amount in amounts.items()}
        if self.settings.supplies == "tracked":
            for line in outcome.spent.keys() | outcome.gained.keys():
                self.add_stock(line.key, outcome.gained.get(line, 0) - outcome.spent.get(line, 0))

    def reply(self) -> Message:
        def gathered(part: str) -> list[Message]:
            return [each for note in self._notes.values() for each in note.get(part, ())]

        reply = {
            "entry": self._request.id,
            "cause": self._request.type,
            "notable": self.notable,
            **present.items(self, self.items() if SETTINGS in self.cells else self._shown),
            "rolls": gathered("rolls"),
            "facts": gathered("facts"),
            "spent": dict(self._spent),
            "gained": dict(self._gained),
            **self.report,
        }
        reply["gm"] |= {"rolls": gathered("secret_rolls"), "facts": gathered("secret_facts")}
        if not all(name.startswith(ITEM_CELLS) for name in self.cells):
            reply["world"] = present.summary(self)
        return reply

    def record(self, fingerprint: bytes, reply: Message) -> None:
        """Write the entry, and make it so in the world."""
        when = {"at": time(), "clock": self.clock.seconds}
        notes = {
            WEAR + item["item"]: {
                **when,
                **{field: item.get(field) for field in ("name", "owner", "status", "label", "gauge")},
                **self._notes.get(item["item"], {}),
            }
            for item in reply["items"]
        }
        edits = {}
        for name, after in self.cells.items():
            before = self._world.cell(name)
            edits[name] = (
                before.value,
                after.value,
                {**notes.get(name, when), "secret": after.revision == before.revision},
            )
        self.journal.insert(self._request.id, self._request.type, fingerprint, reply, edits)
        self.journal.put(self.cells)
        self.journal.mark_undone(self.undone)
        self.journal.burn(self.burnt)
        for name, cell in self.cells.items():
            self._world.put(name, cell)
        self._world.rulebook = self.rulebook


def _tidy(amount: float) -> float:
    """Without the noise of summing floats, and an integer if it is whole."""
    amount = round(amount, 6)
    return int(amount) if amount == int(amount) else amount
