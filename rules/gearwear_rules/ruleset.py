"""The base class of rule sets, and the types of its hooks. A new one is a subclass and an entry point."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, Generic, TypeVar, get_type_hints

from pydantic import ConfigDict, Field

from gearwear_rules.dice import Dice
from gearwear_rules.events import Grade, Hit, Interlude, Rest
from gearwear_rules.gear import Gear, StateT, Status, TraitsT
from gearwear_rules.model import Model, Name, Numeric
from gearwear_rules.party import StockLine
from gearwear_rules.play import Play
from gearwear_rules.validation import validate
from gearwear_rules.values import further

Effects = dict[str, int | bool]
"""What differs from a sound item. `view.py` lists the keys that tabletops understand."""

Remedy = tuple[str, dict[str, Any]]
"""An action, and its `with`."""


class Options(Model):
    """Every number in a rule set, for a GM to change."""

    model_config = ConfigDict(frozen=True)

    km_per_use: Annotated[float, Field(ge=1, le=100_000), Numeric] = 50
    """Kilometres of driving that count as one use, outside combat (our ruling)."""


class Worker(Model):
    """Whoever uses or works on an item: the `by` of a request."""

    name: Name | None = None


class NoParameters(Model):
    """The parameters of an action that takes no `with`."""


@dataclass(frozen=True, slots=True)
class Usage:
    """How hard an item was just worked."""

    rounds: int = 0
    hours: float = 0
    km: float = 0
    off_road: bool = False


@dataclass(frozen=True, slots=True)
class Meter:
    """How near the next service is."""

    text: str
    fraction: float | None = None
    due: bool = False


@dataclass(slots=True)
class Look:
    """An item's condition in a rule set's own terms."""

    label: str
    gauge: float
    """From 1 when new to 0 when it can no longer be used."""
    effects: Effects = field(default_factory=dict)
    meter: Meter | None = None
    notes: list[str] = field(default_factory=list)
    ratings: dict[str, float] = field(default_factory=dict)
    """Present values of traits that wear lowers, such as ballistic protection."""


@dataclass(frozen=True)
class Action:
    """Something that can be done to an item. Made by `@action`."""

    label: str
    run: Callable[[Any, Play[Any, Any], Any, Any], None]
    parameters: type[Model]
    destructive: bool
    """It can cost the item, so an interface asks first."""
    gm_only: bool

    @property
    def description(self) -> str:
        """What the action does, for a GM: its method's docstring."""
        return " ".join((self.run.__doc__ or "").split())


def action(
    label: str, *, destructive: bool = False, gm_only: bool = False
) -> Callable[[Callable[[Any, Play[Any, Any], Any, Any], None]], Action]:
    """Offer a method `(self, play, by, job)` as an action. The type of `job` describes its `with`."""
    return lambda run: Action(label, run, get_type_hints(run)["job"], destructive, gm_only)


OptionsT = TypeVar("OptionsT", bound=Options)
WorkerT = TypeVar("WorkerT", bound=Worker)


class RuleSet(ABC, Generic[OptionsT, StateT, TraitsT, WorkerT]):
    """A game's wear rules under one table's options.

    Methods that take a `Play` change its private copy of the gear, and roll only through it.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    options_model: type[OptionsT]
    state_model: type[StateT]
    traits_model: type[TraitsT]
    worker_model: type[WorkerT]
    party_model: ClassVar[type[Model]] = NoParameters
    rolls: ClassVar[Mapping[str, Dice]]
    """Each named roll, with dice that show the same faces."""
    check_dice: ClassVar[str | None] = None
    """The tabletop roll that this game's checks are. A system that rolls it can supply `by.skill`."""
    service_action: ClassVar[str | None] = None
    """The action that answers a meter that is due, in a game where wear comes with time."""
    strip_action: ClassVar[str | None] = None
    """The action that gives an item up for parts."""
    workplace: ClassVar[Sequence[str]] = ()
    """The parameters of actions that describe where work is done, and so hold for a whole downtime."""
    stock: ClassVar[Sequence[StockLine]] = ()
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    actions: ClassVar[Mapping[str, Action]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.actions = {
            name: value
            for base in reversed(cls.__mro__)
            for name, value in vars(base).items()
            if isinstance(value, Action)
        }

    def __init__(self, options: Mapping[str, Any] | None = None) -> None:
        self.options = validate(self.options_model, options or {}, "options")

    # Reading an item. Players are shown what these return for `state.public()`.

    @abstractmethod
    def unusable(self, gear: Gear[StateT, TraitsT]) -> Status | None:
        """The status of an item that cannot be used (jammed, broken or destroyed), or else None."""

    @abstractmethod
    def look(self, gear: Gear[StateT, TraitsT]) -> Look:
        """The item's condition, in this game's terms."""

    @abstractmethod
    def offers(self, gear: Gear[StateT, TraitsT]) -> list[str]:
        """The actions that make sense for such an item, the most pressing first."""

    def remedies(self, gear: Gear[StateT, TraitsT]) -> list[Remedy]:
        """The work that such an item calls for in downtime. A short list makes for a better plan."""
        look = self.look(gear)
        if not self.unusable(gear) and look.gauge >= 1 and not (look.meter and look.meter.due):
            return []
        offered = ((name, self.actions[name]) for name in self.offers(gear))
        return [(name, {}) for name, action in offered if not (action.destructive or action.gm_only)]

    def advice(self, gear: Gear[StateT, TraitsT], action: str) -> str | None:
        """What a worker needs for `action`, beyond the stock."""
        return None

    def asks(self, gear: Gear[StateT, TraitsT], action: str) -> list[str]:
        """The parameters of `action` that matter for such an item."""
        return list(self.actions[action].parameters.model_fields)

    def party_notes(self, state: Any) -> list[str]:
        """The party's state in words."""
        return []

    # What happens to it.

    def unjam(self, gear: Gear[StateT, TraitsT]) -> None:
        """Clear a jam and change nothing else, as odds assume. A game with jams must provide it."""

    def renew(self, gear: Gear[StateT, TraitsT]) -> None:
        """Give a new item the state that its traits imply, if the defaults will not do."""

    def refit(self, gear: Gear[StateT, TraitsT]) -> None:
        """Bring a stored state in line with traits and options, which may have changed since."""

    def amend(self, gear: Gear[StateT, TraitsT], values: Mapping[str, Any]) -> None:
        """Set values of the state by hand, as the GM gives them."""
        gear.state = validate(self.state_model, {**gear.state.model_dump(), **values}, "state")

    def worse(self, gear: Gear[StateT, TraitsT], other: StateT) -> StateT:
        """The state of a stack that a piece in the `other` state has joined: the worse of each value.

        A value is the worse if it makes a new item look worse, or else if it is further from a new item's.
        """
        new = replace(gear, state=self.state_model())
        self.renew(new)

        def harm(name: str, value: Any) -> tuple[bool, float]:
            trial = replace(new, state=new.state.model_copy(update={name: value}))
            return bool(self.unusable(trial)), -self.look(trial).gauge

        worst = {}
        for name, about in self.state_model.model_fields.items():
            own, theirs = getattr(gear.state, name), getattr(other, name)
            if own == theirs:
                continue
            if harm(name, own) == harm(name, theirs):
                worst[name] = further(own, theirs, getattr(new.state, name), about.annotation)
            elif harm(name, theirs) > harm(name, own):
                worst[name] = theirs
        return gear.state.model_copy(update=worst)

    @abstractmethod
    def scavenge(self, play: Play[StateT, TraitsT], grade: Grade) -> None:
        """Age a new item as if it had been found."""

    @abstractmethod
    def use(self, play: Play[StateT, TraitsT], by: WorkerT, usage: Usage) -> None:
        """Test a usable item for one use."""

    def count(self, play: Play[StateT, TraitsT], usage: Usage) -> None:
        """Add work to the service period, after `use`. It must not roll or do harm.

        An unusable item comes here too. Odds add a day's work at once, and without a routine, none.
        """

    def tests_driving(self, off_road: bool) -> bool:
        """Whether such distance, outside combat, adds up to uses."""
        return True

    def hit(self, play: Play[StateT, TraitsT], by: WorkerT, hit: Hit) -> None:
        """Apply damage to an item that is not yet destroyed."""

    def pass_days(self, play: Play[StateT, TraitsT], days: int) -> None:
        """End so many days. It must equal ending them one at a time."""

    def end_scene(self, play: Play[StateT, TraitsT]) -> None:
        """Reset whatever lasts for one scene."""

    def rest(self, play: Play[StateT, TraitsT], rest: Rest) -> None:
        """Apply what a rest by its owner does to an item."""

    def refresh_party(self, state: Any, event: Interlude) -> None:
        """Change the party's state, a private copy, for time that has passed."""
