"""`!wear`. The Mod script has already checked that the sender controls the actors that come with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from gearwear_adapters.prose import KM_PER_MILE
from gearwear_adapters.raw import amount
from gearwear_adapters.roll20.live.events import CommandEvent
from gearwear_adapters.wording import slug
from gearwear_rules.engine import find_action
from gearwear_rules.errors import InvalidError, UnavailableError
from gearwear_rules.gear import KINDS, UNUSABLE, WEAPONS
from gearwear_rules.validation import unknown
from gearwear_rules.words import counted
from gearwear_server.engine.change import Change
from gearwear_server.engine.recording import perform
from gearwear_server.engine.roll20 import cards, handovers, workers
from gearwear_server.engine.roll20.holders import Holder, candidates, furnish, handle
from gearwear_server.engine.roll20.marks import is_vehicle
from gearwear_server.engine.roll20.messages import Say
from gearwear_server.engine.roll20.orders import Card, Line, Orders
from gearwear_server.engine.roll20.secrecy import is_private, set_known
from gearwear_server.engine.roll20.sheets import added_by_hand
from gearwear_server.engine.world import World
from gearwear_server.protocol.base import Request
from gearwear_server.protocol.errors import NotFoundError
from gearwear_server.protocol.gear import Act, Struck, Track, Travel, Use
from gearwear_server.protocol.world import Undo

_MOST_CARDS = 8
_MOST_ITEMS = 15
_DISTANCE = re.compile(r"([0-9.]+) ?(km|mi|miles?)? ?(off[- ]?road)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Command:
    """One `!wear` command that is being carried out."""

    change: Change
    event: CommandEvent
    words: list[str]
    orders: Orders

    def holders(self) -> list[Holder]:
        """Whose gear it may be about."""
        found = [holder for actor in self.event.actors for holder in candidates(self.change.world, actor)]
        if not found:
            raise NotFoundError(Say.select_a_token())
        for holder in found[:_MOST_CARDS]:
            furnish(self.change.world, holder)
        return found[:_MOST_CARDS]

    def holder(self) -> Holder:
        """The one holder that it is about."""
        holder, *others = self.holders()
        if others:
            raise InvalidError(Say.select_one_token())
        return holder

    def item(self, said: str) -> tuple[Holder, str]:
        """The item that is meant by a button's handle, by its name, or by a part of its name."""
        held = {key: holder for holder in self.holders() for key in holder.gear(self.change.world)}
        names = {key: self.change.world.profile(key).name for key in held}
        exact = {
            held[key].id: key for key in reversed(held) if said.lower() in (names[key].lower(), handle(key))
        }
        fitting = [*exact.values()] or [key for key in held if said.lower() in names[key].lower()]
        if len(fitting) != 1:
            listed = (fitting or list(held))[:_MOST_ITEMS]
            choices = [Say.owned(owner=held[key].name, name=names[key]) for key in listed]
            raise NotFoundError(Say.name_one_item(choices=choices or Say.none()))
        return held[fitting[0]], fitting[0]

    def answer(self, title: str, lines: list[Line]) -> None:
        """Whisper a card to the sender."""
        self.orders.cards.append(Card(to="sender", title=title, lines=lines))

    def announce(self, holder: Holder, keys: list[str], lines: list[Line]) -> None:
        """Show a card to everyone who may know of these items."""
        private = is_private(self.change.world, holder, keys)
        self.orders.cards.append(cards.announcement(holder.name, lines, private=private))

    def play(self, holder: Holder, keys: list[str], kind: type[Request], /, **fields: object) -> list[Line]:
        """Make a request about these items. Returns the news of it."""
        perform(self.change, kind, private=is_private(self.change.world, holder, keys), **fields)
        return cards.news(self.change, holder, keys)

    def report(self, holder: Holder, keys: list[str], news: list[Line], otherwise: str) -> None:
        """Announce the news or, if there is none, tell the sender so."""
        if news:
            self.announce(holder, keys, news)
        else:
            self.answer(holder.name, [Line(text=otherwise)])

    def require_gm(self) -> None:
        """Refuse the command unless the GM sent it."""
        if not self.event.is_gm:
            raise UnavailableError(Say.gm_only())


def obey(change: Change, event: CommandEvent, orders: Orders) -> None:
    """Carry out a command."""
    verb = _verb(event)
    if verb not in _VERBS:
        raise InvalidError(Say.see_help(problem=unknown(Say.command(), verb, _USAGE)))
    _VERBS[verb](_Command(change, event, event.words[1:], orders))


def _verb(event: CommandEvent) -> str:
    return event.words[0].lower() if event.words else "show"


def _show(command: _Command) -> None:
    change, is_gm = command.change, command.event.is_gm
    if command.words:
        holder, key = command.item(" ".join(command.words))
        return command.answer(holder.name, cards.item(change, holder, key, is_gm=is_gm, in_full=True))
    for holder in command.holders():
        keys = sorted(holder.gear(change.world), key=lambda key: _soundness(change.world, key))
        items = (cards.item(change, holder, key, is_gm=is_gm, in_full=False) for key in keys[:_MOST_ITEMS])
        lines = [line for item in items for line in item] or [Line(text=_no_gear(holder))]
        if len(keys) > _MOST_ITEMS:
            lines.append(Line(text=f"And {len(keys) - _MOST_ITEMS} more. Name one, as in !wear show rope."))
        command.answer(holder.name, lines)
    return None


def _soundness(world: World, key: str) -> tuple[bool, float]:
    """Sorts the worse before the better, as far as players know."""
    seen = world.view(key)
    return seen["status"] not in UNUSABLE, seen["gauge"]


def _no_gear(holder: Holder) -> str:
    if holder.actor.shared:
        return "No gear was found. The GM can use !wear add, or map this kind of sheet in the Workshop."
    return "This sheet is the GM's, so only weapons that have attacked are known. See !wear share."


def _do(command: _Command) -> None:
    """An action's button. What cannot be taken back by a player is asked about first."""
    if len(command.words) != 3 or not re.fullmatch("[0-9]{1,9}", command.words[2]):
        raise InvalidError(Say.use_the_buttons())
    change, (said, name, revision) = command.change, command.words
    (holder, key), action = command.item(said), find_action(change.world.rules, name)
    if action.gm_only:
        command.require_gm()
    if action.destructive and _verb(command.event) != "confirm":
        asking = Line(text=f"{action.description} Are you sure?")
        offer = cards.offer(change, holder, key, name, "confirm")
        return command.answer(holder.name, [cards.heading(change, holder, key, None), asking, offer])
    by = {**workers.ratings(change.world, holder.key, change.world.profile(key).kind), "name": holder.name}
    news = command.play(holder, [key], Act, item=key, action=name, by=by, revision=int(revision))
    lines = news or [cards.heading(change, holder, key)]
    return command.announce(holder, [key], lines + cards.receipt(change, key))


def _carry(command: _Command) -> None:
    """A button, which answers whether a new item is one that changed hands."""
    command.require_gm()
    if len(command.words) != 2:
        raise InvalidError(Say.use_the_handover_button())
    change, (holder, key) = command.change, command.item(command.words[0])
    handovers.carry(change, key, command.words[1])
    kept = Line(text="It keeps its wear.", buttons=[cards.undo(change)])
    command.answer(holder.name, [cards.heading(change, holder, key), kept])


def _use(command: _Command) -> None:
    words = command.words
    rounds = amount(words[-1]) if len(words) > 1 else None
    holder, key = command.item(" ".join(words if rounds is None else words[:-1]))
    news = command.play(holder, [key], Use, item=key, rounds=1 if rounds is None else rounds)
    command.report(holder, [key], news, f"The {command.change.world.profile(key).name} holds up.")


def _hit(command: _Command) -> None:
    damage = amount(command.words[0]) if command.words else None
    if damage is None:
        raise InvalidError(Say.how_much_damage(example=_USAGE["hit"][0]))
    change, types = command.change, [word.lower().strip(",") for word in command.words[1:]]
    holder = command.holder()
    profiles = {key: change.world.profile(key) for key in holder.gear(change.world)}
    keys = [key for key, profile in profiles.items() if profile.equipped and profile.kind not in WEAPONS]
    news = command.play(holder, keys, Struck, worn=keys, damage=damage, damage_types=types)
    command.report(holder, keys, news, "The hit is counted, and nothing gives way.")


def _trip(command: _Command) -> None:
    said = _DISTANCE.fullmatch(" ".join(command.words))
    is_in_miles = said and (said[2] or "").lower().startswith("mi")
    km = said and amount(said[1], KM_PER_MILE if is_in_miles else 1)
    if not said or km is None:
        raise InvalidError(Say.how_far(example=_USAGE["trip"][0]))
    change, holders = command.change, command.holders()
    vehicles = [
        (each, key) for each in holders for key in each.gear(change.world) if is_vehicle(change.world, key)
    ]
    if len(vehicles) != 1:
        raise NotFoundError(Say.select_one_vehicle())
    [(holder, key)] = vehicles
    news = command.play(holder, [key], Travel, item=key, km=km, off_road=bool(said[3]))
    command.report(holder, [key], news, "The trip is logged, and nothing gives way.")


def _undo(command: _Command) -> None:
    command.require_gm()
    change = command.change
    entries = filter(None, map(change.journal.find, reversed(command.event.recent)))
    target = next(iter(command.words), None) or next((each.id for each in entries if not each.undone), None)
    if target is None:
        raise NotFoundError(Say.nothing_to_undo())
    perform(change, Undo, target=target)
    undone = change.journal.full(change.undone[0])
    names = [change.world.profile(key).name for key in undone.item_keys() if change.world.tracks(key)]
    command.orders.look = True
    lines = [Line(text=f"Taken back: what last happened to the {', '.join(names) or 'gear'}.")]
    # Only what was played in the open is taken back in the open.
    private = undone.report.get("private", True)
    command.orders.cards.append(cards.announcement("Undone", lines, private=private))


def _skill(command: _Command) -> None:
    holder = command.holder()
    pairs = (word.rpartition("=") for word in command.words)
    said = {name.lower() or "skill": value for name, _, value in pairs}
    if "name" in said or not all(re.fullmatch("[+-]?[0-9]{1,3}", value) for value in said.values()):
        raise InvalidError(Say.whole_numbers(example=_USAGE["skill"][0]))
    workers.rate(command.change.world, holder.key, {name: int(value) for name, value in said.items()})
    told = ", ".join(f"{name} {value}" for name, value in said.items()) or "what the sheet gives"
    # To everyone, so that nobody gives themselves a better skill unseen.
    command.announce(holder, [], [Line(text=f"Now mends with {told}.")])


def _add(command: _Command) -> None:
    command.require_gm()
    change, holder = command.change, command.holder()
    kind, *named = command.words or [""]
    if kind.lower() not in KINDS:
        raise InvalidError(unknown(Say.kind_of_gear(), kind, KINDS))
    is_itself = kind.lower() == "vehicle"
    name = " ".join(named) or (holder.name if is_itself else kind.capitalize())
    key = holder.key if is_itself else added_by_hand(holder.key) + slug(name)
    perform(change, Track, item=key, name=name, kind=kind.lower())
    change.world.amend(key, owner=holder.name, owner_key=holder.key, why="The GM added it.")
    set_known(change.world, holder, key, known=True)
    command.answer(holder.name, [cards.heading(change, holder, key)])


def _check(command: _Command) -> None:
    command.require_gm()
    change = command.change
    lines = [Line(text=f"The server answers, and the rules are {change.world.rules.title}.")]
    for actor in command.event.actors[:_MOST_ITEMS]:
        for holder in candidates(change.world, actor)[:1]:
            count = len(holder.original.gear(change.world))
            lines.append(Line(text=f"{holder.name}: {counted(count, 'item') if count else _no_gear(holder)}"))
    command.answer("Gearwear's server", lines)


def _help(command: _Command) -> None:
    lines = [Line(text="!wear: the gear of the selected token, or of your characters")]
    lines += [Line(text=f"!wear {example}: {meaning}") for example, meaning in _USAGE.values()]
    command.answer("Gearwear", lines)


_VERBS: dict[str, Callable[[_Command], None]] = {
    "show": _show,
    "do": _do,
    "confirm": _do,
    "carry": _carry,
    "use": _use,
    "hit": _hit,
    "trip": _trip,
    "undo": _undo,
    "skill": _skill,
    "add": _add,
    "check": _check,
    "help": _help,
}
_USAGE = {
    "show": ("show rifle", "one item, with all that can be done to it"),
    "use": ("use rifle 3", "one use, here of 3 rounds"),
    "hit": ("hit 7 slashing", "damage to its armor, or to a vehicle"),
    "trip": ("trip 80 km off-road", "a drive, in km or mi"),
    "skill": ("skill 5", "how well it mends things"),
    "undo": ("undo", "take back the last wear or repair (GM)"),
    "add": ("add vehicle", "make it a vehicle, or give it gear, as in add firearm Old Rifle (GM)"),
    "share": ("share", "let a sheet that no player controls be read, or stop that (GM)"),
    "check": ("check", "test the set-up (GM)"),
}
