"""GURPS: damage costs an item HP, neglect costs it HT, and HT rolls decide when it breaks."""

from collections.abc import Mapping
from math import ceil
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gearwear_rules.dice import D6
from gearwear_rules.errors import InvalidError, UnavailableError
from gearwear_rules.events import Grade, Hit
from gearwear_rules.gear import Status
from gearwear_rules.messages import Core
from gearwear_rules.model import Model, Numeric
from gearwear_rules.ruleset import Look, Meter, Remedy, RuleSet, Usage, action
from gearwear_rules.sets.common import applicable, or_default
from gearwear_rules.sets.gurps import wear
from gearwear_rules.sets.gurps.dice import THREE_D6
from gearwear_rules.sets.gurps.gear import (
    MONEY,
    GurpsState,
    GurpsTraits,
    Item,
    ItemPlay,
    is_destroyed,
    refit,
    schedule,
)
from gearwear_rules.sets.gurps.messages import Say
from gearwear_rules.sets.gurps.options import PRESETS, Brutality, GurpsOptions
from gearwear_rules.sets.gurps.work import Equipped, Job, Task, Technician, attempt, parts_price, repair_task
from gearwear_rules.words import number

# For each face of a d6: the percentage of its HP that a find has left, and the HT that it has lost.
_FOUND_HP = {"used": (100, 100, 90, 80, 70, 60), "wasteland": (75, 65, 55, 45, 35, 25)}
_FOUND_HT_LOSS = {"used": (0, 0, 0, 0, 1, 1), "wasteland": (1, 1, 2, 2, 3, 3)}

# An item at 0 HP may still work, so the end of the gauge is kept for what lies below.
_GAUGE_AT_NO_HP = 0.1


class Abuse(Model):
    """The parameters of abuse."""

    cleaned: bool | None = None
    """It is cleaned every day. By default, as the house rules say."""
    brutality: Brutality = 0
    """Taken off the roll where conditions are unusually brutal."""


class Stress(Model):
    """The parameters of stress."""

    seconds: Annotated[int, Field(ge=1, le=60), Numeric] = 1
    """How long it is under stress."""


class Gurps(RuleSet[GurpsOptions, GurpsState, GurpsTraits, Technician]):
    """The GURPS rule set."""

    id = "gurps"
    title = "GURPS"
    summary = "Gear has HP and HT: damage, neglect and harsh places break it, and skill and money mend it."
    options_model = GurpsOptions
    state_model = GurpsState
    traits_model = GurpsTraits
    worker_model = Technician
    check_dice = "3d6"
    service_action = "maintain"
    stock = (MONEY,)
    workplace = ("tools",)
    presets = PRESETS
    rolls: ClassVar = {
        "use": THREE_D6,
        "check": THREE_D6,
        "ht": THREE_D6,
        "malfunction": THREE_D6,
        "parts": D6,
        "hireling": D6,
        "age": D6,
        "neglect": D6,
    }

    def unusable(self, gear: Item) -> Status | None:
        if is_destroyed(gear, self.options):
            return "destroyed"
        if gear.state.breakdown != "none":
            return "broken"
        return "jammed" if gear.state.jammed else None

    def look(self, gear: Item) -> Look:
        options, state = self.options, gear.state
        look = Look(f"HP {state.hp} of {state.full_hp}, HT {state.ht}", gauge=0)
        if state.hp * options.impaired_divisor < state.full_hp:
            look.effects["effectiveness_percent"] = -options.impaired_percent
        if is_destroyed(gear, options):
            return look
        look.meter = self._meter(gear)
        if state.breakdown != "none":
            look.notes.append(f"Needs a {state.repair_needed} repair")
        else:
            look.gauge = self._gauge(state)
            if state.hp <= 0:
                look.notes.append("Each use takes an HT roll")
        if state.ht < state.full_ht:
            look.notes.append(f"{state.full_ht - state.ht} HT lost to neglect")
        return look

    def _gauge(self, state: GurpsState) -> float:
        share = state.hp / state.full_hp
        if share > 0:
            left = _GAUGE_AT_NO_HP + (1 - _GAUGE_AT_NO_HP) * share
        else:
            left = _GAUGE_AT_NO_HP * (1 + share / self.options.destroyed_multiple)
        return left * (state.ht + 1) / (state.full_ht + 1)

    def _meter(self, gear: Item) -> Meter | None:
        if not (period := schedule(gear, self.options)):
            return None
        if gear.state.used or gear.state.due:
            return gear.state.countdown(period.days, "Maintenance")
        return Meter("No maintenance needed until it is used", 0)

    def offers(self, gear: Item) -> list[str]:
        if is_destroyed(gear, self.options):
            return []
        state = gear.state
        maintained = schedule(gear, self.options) is not None
        return applicable(
            ("repair", state.breakdown != "none"),
            ("clear_jam", state.jammed),
            ("maintain", maintained and state.due),
            ("repair", state.hp < state.full_hp),
            ("maintain", maintained and state.used),
            ("restore_ht", state.ht < state.full_ht),
            ("repair", True),  # Even for sound gear, so that abuse is never the one click.
            ("abuse", True),
            ("stress", state.hp <= 0 and not self.unusable(gear)),
        )

    def remedies(self, gear: Item) -> list[Remedy]:
        if is_destroyed(gear, self.options):
            return []
        state = gear.state
        wanted = {
            "repair": state.breakdown != "none" or state.hp < state.full_hp,
            "clear_jam": state.jammed,
            "maintain": state.due,
            "restore_ht": state.ht < state.full_ht,
        }
        return [(name, {}) for name in wanted if wanted[name]]

    def advice(self, gear: Item, action: str) -> str | None:
        state = gear.state
        if action == "restore_ht":
            bought = state.ht_parts_bought
        elif action == "repair" and state.repair_needed == "major":
            bought = state.parts_bought
        else:
            return None
        if bought:
            return "A major repair. The parts are paid for."
        least, most = (number(parts_price(gear, self.options, roll)) for roll in (1, D6.sides))
        return f"A major repair. The parts will cost ${least} to ${most}."

    def unjam(self, gear: Item) -> None:
        gear.state.jammed = False

    def renew(self, gear: Item) -> None:
        refit(gear, self.options)

    def refit(self, gear: Item) -> None:
        refit(gear, self.options)

    def amend(self, gear: Item, values: Mapping[str, Any]) -> None:
        before = gear.state
        super().amend(gear, values)
        state = refit(gear, self.options)
        for key, value, full in (("hp", state.hp, state.full_hp), ("ht", state.ht, state.full_ht)):
            if value > full:
                raise InvalidError(Say.above_trait(path=f"state.{key}", most=full, given=value, trait=key))
        if before.destroyed and state.hp > before.hp:
            state.destroyed = False
        state.forget_finished_work()

    def worse(self, gear: Item, other: GurpsState) -> GurpsState:
        state = super().worse(gear, other)
        # Parts that were bought for one piece do not cover the stack.
        state.parts_bought = gear.state.parts_bought and other.parts_bought
        state.ht_parts_bought = gear.state.ht_parts_bought and other.ht_parts_bought
        return state

    def scavenge(self, play: ItemPlay, grade: Grade) -> None:
        state = play.state
        state.hp = ceil(state.full_hp * _FOUND_HP[grade][play.roll("age", D6) - 1] / 100)
        if schedule(play.gear, self.options):
            state.lose_ht(_FOUND_HT_LOSS[grade][play.roll("neglect", D6) - 1], self.options.lowest_ht)

    def use(self, play: ItemPlay, by: Technician, usage: Usage) -> None:
        options, state = self.options, play.state
        if state.due and schedule(play.gear, options):
            wear.neglect(play, options, "maintenance_missed", Say.maintenance_missed())
            state.begin_period()
            state.used = True  # A driving test may have no distance after it to start the period.
        if state.hidden_breakdown != "none":
            wear.reveal(play)
        elif wear.strain(play, options) and play.gear.kind == "firearm":
            wear.fire(play, options)

    def count(self, play: ItemPlay, usage: Usage) -> None:
        if not is_destroyed(play.gear, self.options):
            play.state.used |= schedule(play.gear, self.options) is not None
            play.state.exposed |= play.gear.environment == "extreme"

    def hit(self, play: ItemPlay, by: Technician, hit: Hit) -> None:
        if hit.damage >= 1 and (play.gear.kind != "armor" or self.options.armor_takes_hits):
            wear.take_damage(play, self.options, int(hit.damage))

    def pass_days(self, play: ItemPlay, days: int) -> None:
        options, state = self.options, play.state
        if state.exposed:  # Only the first of these days can have seen any use.
            state.exposed = False
            wear.expose(play, options, cleaned=options.cleaned_daily, brutality=options.extreme_brutality)
        if (period := schedule(play.gear, options)) and state.end_days_of_use(period.days, days):
            play.note("maintenance_due", Say.maintenance_due())

    @action("Repair")
    def repair(self, play: ItemPlay, by: Technician, job: Job) -> None:
        """Restore HP by the margin of a skill roll, and end a breakdown. A major repair takes parts."""
        options, state = self.options, self._intact(play)
        damaged = state.hp < state.full_hp
        play.require(damaged or state.breakdown != "none", Say.needs_no_repair(item=play.gear.name))
        major = state.repair_needed == "major"
        task = repair_task(play.gear, options, major=major, parts_bought=state.parts_bought)
        margin = attempt(play, options, by, job, task)
        state.parts_bought = major
        if margin is None:
            play.fail("repair_failed", Say.repair_fails())
            return
        before, state.breakdown = state.hp, "none"
        state.hp = min(state.full_hp, before + max(margin, options.least_hp_restored))
        state.forget_finished_work()
        if damaged:
            play.succeed("repair", Say.hp_changed(cause=Say.repair_succeeds(), before=before, after=state.hp))
        else:
            play.succeed("repair", Say.working_again())

    @action("Clear jam")
    def clear_jam(self, play: ItemPlay, by: Technician, job: Equipped) -> None:
        """Clear a misfire or a stoppage with a skill roll."""
        state = self._intact(play)
        play.require(state.jammed, Core.not_jammed(item=play.gear.name))
        if attempt(play, self.options, by, Job(tools=job.tools), Task()) is None:
            play.fail("jam_stays", Core.stays_jammed())
        else:
            state.jammed = False
            play.succeed("jam_cleared", Core.jam_cleared())

    @action("Maintain")
    def maintain(self, play: ItemPlay, by: Technician, job: Job) -> None:
        """Make this period's maintenance check. A failure costs HT, as missing it would."""
        options, state = self.options, self._intact(play)
        if not (period := schedule(play.gear, options)):
            raise UnavailableError(Say.too_simple(item=play.gear.name))
        margin = attempt(play, options, by, job, Task(period.hours))
        state.begin_period()
        if margin is None:
            play.fail("maintenance_failed", Say.maintenance_fails())
            wear.neglect(play, options, "ht_lost", Say.worse_for_it())
        else:
            play.succeed("maintained", Say.maintained())

    @action("Restore HT")
    def restore_ht(self, play: ItemPlay, by: Technician, job: Job) -> None:
        """Win back one point of lost HT with a major repair."""
        options, state = self.options, self._intact(play)
        play.require(state.ht < state.full_ht, Say.no_ht_lost(item=play.gear.name))
        task = repair_task(play.gear, options, major=True, parts_bought=state.ht_parts_bought)
        margin = attempt(play, options, by, job, task)
        state.ht_parts_bought = margin is None
        if margin is None:
            play.fail("restore_ht_failed", Say.repair_fails())
        else:
            state.ht += 1
            cause = Say.repair_succeeds()
            play.succeed("restore_ht", Say.ht_changed(cause=cause, before=state.ht - 1, after=state.ht))

    @action("Abuse")
    def abuse(self, play: ItemPlay, by: Technician, job: Abuse) -> None:
        """It went through a swamp, a sandstorm or the like, and makes an HT roll not to break down."""
        options = self.options
        self._intact(play)
        cleaned = or_default(job.cleaned, options.cleaned_daily)
        breakdown = wear.expose(play, options, cleaned=cleaned, brutality=job.brutality)
        if options.secret_breakdowns:
            play.note("abuse", Say.fate_hidden())
        elif breakdown == "none":
            play.note("abuse", Say.unharmed())

    @action("Stress")
    def stress(self, play: ItemPlay, by: Technician, job: Stress) -> None:
        """Keep it working at 0 HP or less: an HT roll for each second."""
        state, name = self._intact(play), play.gear.name
        play.require(state.hp <= 0, Say.above_zero(item=name))
        play.require(not self.unusable(play.gear), Say.not_working(item=name))
        if all(wear.strain(play, self.options) for _ in range(job.seconds)):
            play.note("stress", Say.holds(count=job.seconds))

    def _intact(self, play: ItemPlay) -> GurpsState:
        """The item's state, for an action to work on. Refuses if the item is destroyed."""
        if is_destroyed(play.gear, self.options):
            raise UnavailableError(Core.destroyed(item=play.gear.name))
        return play.state
