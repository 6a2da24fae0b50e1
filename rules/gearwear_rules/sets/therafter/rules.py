"""Therafter: a use fails on a d20 at or below the item's Condition, and each failure raises it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field, field_validator

from gearwear_rules.dice import D4, D10, D20, Dice, Lowest, Sum
from gearwear_rules.errors import InvalidError, RequirementError, UnavailableError
from gearwear_rules.events import Grade, Hit, Rest
from gearwear_rules.gear import WEAPONS, Status, Traits
from gearwear_rules.messages import Becomes, Core
from gearwear_rules.model import Model, Modifier, Name
from gearwear_rules.phrases import Phrase
from gearwear_rules.ruleset import Effects, Look, NoParameters, Remedy, RuleSet, Usage, Worker, action
from gearwear_rules.sets.common import AGE, ARMOR_RATINGS, applicable, armor_loss, or_default, roll_worn_share
from gearwear_rules.sets.therafter.gear import (
    MOST_ASSEMBLIES,
    STOCK,
    Item,
    ItemPlay,
    TherafterState,
    casings,
    is_heavy,
    parts_for,
    tools_for,
)
from gearwear_rules.sets.therafter.messages import Fails, Say, Succeeds
from gearwear_rules.sets.therafter.options import PRESETS, Points, TherafterOptions
from gearwear_rules.validation import unknown
from gearwear_rules.words import counted


class Mechanic(Worker):
    """Whoever works on an item."""

    skill: Modifier | None = None
    """The check bonus."""


class Part(Model):
    """The parameters of an action that may concern one sub-assembly."""

    assembly: Name | None = None
    """Which sub-assembly of a split vehicle. By default, the worst."""


class RepairJob(Part):
    """The parameters of a repair or a rebuild."""

    facility: bool = False
    """Working in a garage or workshop."""
    helpers: Points = 0
    """How many others lend a hand."""


class Clearing(Model):
    """The parameters of clearing a jam."""

    short_rest: bool = False
    """Done during a short rest, which needs no check."""


class Split(Model):
    """The parameters of splitting a vehicle."""

    assemblies: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MOST_ASSEMBLIES)] = (
        "engine",
        "drivetrain",
        "hull",
    )
    """The names of the sub-assemblies."""

    @field_validator("assemblies")
    @classmethod
    def _distinct(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len(set(names)) < len(names):
            raise RequirementError(Say.repeated_name())
        return names


class Therafter(RuleSet[TherafterOptions, TherafterState, Traits, Mechanic]):
    """The Therafter rule set."""

    id = "therafter"
    title = "Therafter"
    summary = "5e wasteland rules: low d20 rolls jam and wear gear, and spare parts mend it."
    options_model = TherafterOptions
    state_model = TherafterState
    traits_model = Traits
    worker_model = Mechanic
    check_dice = "1d20"
    stock = STOCK
    strip_action = "salvage"
    workplace = ("facility", "helpers")
    presets = PRESETS
    rolls: ClassVar = {
        "use": D20,
        "confirm": D20,
        "failure": D10,
        "check": D20,
        "waste": D4,
        "assembly": Sum(1, MOST_ASSEMBLIES),
        "age": AGE,
    }

    def unusable(self, gear: Item) -> Status | None:
        if gear.state.salvaged or gear.state.condition >= self.options.destroyed_at:
            return "destroyed"
        if gear.state.condition >= self.options.broken_at:
            return "broken"
        return "jammed" if gear.state.jammed else None

    def look(self, gear: Item) -> Look:
        options, state = self.options, gear.state
        look = Look(
            label=f"Condition {state.condition}",
            gauge=(options.broken_at - state.condition) / (options.broken_at - options.new_condition),
            effects=self._effects(gear),
            notes=[f"{name.capitalize()}: Condition {value}" for name, value in state.assemblies.items()],
        )
        if state.salvaged:
            look.label = "Stripped for parts"
        for trait in ARMOR_RATINGS:
            if rating := getattr(gear.traits, trait):
                look.ratings[trait] = left = max(0, rating + look.effects.get("armor", 0))
                if trait != "protection":  # The `armor` effect says that one.
                    look.notes.append(f"{trait.replace('_', ' ').capitalize()} {left} of {rating}")
        if self.unusable(gear) == "destroyed":
            look.gauge, look.notes = 0, []
        return look

    def _effects(self, gear: Item) -> Effects:
        options, condition = self.options, gear.state.condition
        if gear.kind in WEAPONS:
            return {"to_hit": -(condition // options.condition_per_to_hit)}
        if gear.kind in ("armor", "shield"):
            hampers = gear.kind == "armor" and condition >= options.armor_hampers_at
            loss = armor_loss(gear.traits, condition // options.condition_per_armor)
            return {"armor": -loss, "dex_disadvantage": hampers, "no_dex_bonus": hampers}
        return {}

    def offers(self, gear: Item) -> list[str]:
        if self.unusable(gear) == "destroyed":
            return applicable(("salvage", not gear.state.salvaged))
        offers = ["repair", "rebuild", "abuse", "salvage"]
        if gear.state.jammed:
            # A repair clears the jam too, so it comes first whenever there is one to make.
            offers.insert(int(gear.state.condition > self.options.new_condition), "clear_jam")
        if gear.kind == "vehicle" and gear.size == "very_large" and not gear.state.assemblies:
            offers.append("split")
        return offers

    def remedies(self, gear: Item) -> list[Remedy]:
        if self.unusable(gear) == "destroyed":
            return []
        remedies: list[Remedy] = []
        if gear.state.jammed:
            remedies.append(("clear_jam", {"short_rest": True}))
        if gear.state.condition > self.options.new_condition:
            remedies += [("repair", {}), ("rebuild", {})]
        return remedies

    def advice(self, gear: Item, action: str) -> str | None:
        if action in ("repair", "rebuild"):
            tools, price = tools_for(gear, self.options)
            return f"Needs {tools} ({counted(price, 'casing')})."
        if action == "clear_jam" and gear.kind == "firearm":
            return "Use gunsmith's tools, or proficiency with firearms."
        if action == "salvage" and (worth := casings(gear.traits, self.options)):
            return f"A new one costs {counted(worth, 'casing')}."
        return None

    def asks(self, gear: Item, action: str) -> list[str]:
        matters = {"assembly": gear.state.assemblies, "facility": is_heavy(gear), "helpers": is_heavy(gear)}
        return [name for name in super().asks(gear, action) if matters.get(name, True)]

    def unjam(self, gear: Item) -> None:
        gear.state.jammed = False

    def renew(self, gear: Item) -> None:
        gear.state.condition = self.options.new_condition

    def amend(self, gear: Item, values: Mapping[str, Any]) -> None:
        before = gear.state
        super().amend(gear, values)
        state, cap = gear.state, self.options.destroyed_at
        # A form sends back every value, so what changed says which one the GM meant.
        if state.assemblies and state.assemblies != before.assemblies:
            state.condition = max(state.assemblies.values())
        elif state.condition != before.condition:
            state.put(None, state.condition)
        if state.condition > max(cap, before.condition):
            raise InvalidError(Core.too_high(path="state.condition", most=cap, given=state.condition))
        if before.salvaged and state.condition < min(cap, before.condition):
            state.salvaged = False

    def worse(self, gear: Item, other: TherafterState) -> TherafterState:
        state = super().worse(gear, other)
        # One that is not split has its Condition in every sub-assembly.
        state.assemblies = {
            name: max(each.assemblies.get(name, each.condition) for each in (gear.state, other))
            for name in gear.state.assemblies or other.assemblies
        }
        return state

    def scavenge(self, play: ItemPlay, grade: Grade) -> None:
        options = self.options
        span = options.broken_at - 1 - options.new_condition
        play.state.condition = options.new_condition + round(span * roll_worn_share(play, grade))

    def use(self, play: ItemPlay, by: Mechanic, usage: Usage) -> None:
        options, state = self.options, play.state
        assembly = self._strained_assembly(play)
        condition = state.condition_of(assembly)
        if play.roll("use", D20, target=condition) > condition:
            return
        if options.confirm_failure < 20 and play.roll("confirm", D20) > options.confirm_failure:
            return
        severity = play.roll("failure", D10) + condition
        if severity <= options.falter_up_to:
            self._wear(play, assembly, options.falter_wear, "falter", Say.falters())
            return
        state.jammed = True
        if severity <= options.jam_up_to:
            self._wear(play, assembly, options.jam_wear, "jam", Say.jams())
        else:
            self._wear(play, assembly, options.bad_jam_wear, "bad_jam", Say.jams_badly())

    def hit(self, play: ItemPlay, by: Mechanic, hit: Hit) -> None:
        options, kind = self.options, play.gear.kind
        wearing = {each.lower() for each in options.armor_worn_by}
        is_armor = kind == "armor" or (kind == "shield" and options.shields_wear)
        if is_armor and any(each.lower() in wearing for each in hit.damage_types):
            self._wear(play, None, options.armor_wear, "armor_hit", Say.armor_hit())

    def rest(self, play: ItemPlay, rest: Rest) -> None:
        if play.state.jammed and self.unusable(play.gear) != "destroyed":
            play.state.jammed = False
            play.succeed("jam_cleared", Say.cleared_at_rest())

    @action("Repair")
    def repair(self, play: ItemPlay, by: Mechanic, job: RepairJob) -> None:
        """Remove a point of Condition, and any jam, with a tool check and spare parts."""
        options = self.options
        assembly = self._chosen_assembly(play, job)
        condition = play.state.condition_of(assembly)
        parts = condition * options.parts_per_condition
        self._mend(play, by, job, "repair", parts, points=1, to=condition - options.repair_points)

    @action("Rebuild")
    def rebuild(self, play: ItemPlay, by: Mechanic, job: RepairJob) -> None:
        """Make it as good as new with one check, at a fixed cost in parts and a long wait."""
        options = self.options
        self._mend(play, by, job, "rebuild", options.rebuild_parts, points=options.rebuild_points, to=0)

    @action("Clear jam")
    def clear_jam(self, play: ItemPlay, by: Mechanic, job: Clearing) -> None:
        """Free the action: a hard check in combat, or none during a short rest."""
        self._require_intact(play)
        play.require(play.state.jammed, Core.not_jammed(item=play.gear.name))
        if job.short_rest or self._check(play, by, self.options.clear_jam_dc + play.state.condition, D20):
            play.state.jammed = False
            play.succeed("jam_cleared", Core.jam_cleared())
        else:
            play.fail("jam_stays", Core.stays_jammed())

    @action("Abuse")
    def abuse(self, play: ItemPlay, by: Mechanic, job: Part) -> None:
        """It took direct damage, or served as an improvised weapon."""
        self._require_intact(play)
        assembly = self._chosen_assembly(play, job)
        self._wear(play, assembly, self.options.abuse_wear, "abuse", Core.beating())

    @action("Salvage", destructive=True)
    def salvage(self, play: ItemPlay, by: Mechanic, job: NoParameters) -> None:
        """Destroy it for spare parts of its type. The better its Condition, the more it gives."""
        options, state = self.options, play.state
        play.require(not state.salvaged, Core.stripped_already(item=play.gear.name))
        parts = options.scrap_parts
        if state.condition < options.broken_at:
            parts = max(parts, options.salvage_parts - state.condition)
        play.gain(parts_for(play.gear), parts)
        state.put(None, options.destroyed_at)
        state.salvaged, state.jammed = True, False
        play.succeed("salvage", Core.stripped(count=parts))
        play.harm("destroyed", Core.nothing_left())

    @action("Split into sub-assemblies", gm_only=True)
    def split(self, play: ItemPlay, by: Mechanic, job: Split) -> None:
        """Give a very large vehicle's sub-assemblies a Condition each, to be repaired apart."""
        gear = play.gear
        self._require_intact(play)
        play.require(gear.kind == "vehicle" and gear.size == "very_large", Say.too_small_to_split())
        play.require(not gear.state.assemblies, Say.split_already(item=gear.name))
        gear.state.assemblies = dict.fromkeys(job.assemblies, gear.state.condition)
        play.note("split", Say.split_into(assemblies=list(gear.state.assemblies)))

    def _mend(
        self, play: ItemPlay, by: Mechanic, job: RepairJob, rule: str, parts: int, *, points: int, to: int
    ) -> None:
        options, gear = self.options, play.gear
        assembly = self._chosen_assembly(play, job)
        condition = gear.state.condition_of(assembly)
        self._require_intact(play)
        # The planner plays this for every outcome, so a refusal's phrase is built only when it is raised.
        if condition <= options.new_condition:
            raise UnavailableError(Core.as_good_as_new(item=assembly or gear.name))
        roadside = is_heavy(gear) and not job.facility
        if roadside and gear.size in ("large", "very_large"):
            raise UnavailableError(Say.needs_facility(item=gear.name))
        line = parts_for(gear)
        play.need(line, parts)
        play.hours = points * self._hours_a_point(gear, job.helpers)
        dice = Lowest(2, 20) if roadside else D20
        if self._check(play, by, options.repair_dc + condition, dice):
            play.spend(line, parts)
            gear.state.jammed = False
            play.succeed(rule, gear.state.change(assembly, max(to, options.new_condition), Succeeds[rule]()))
        else:
            wasted = min(max(0, play.roll("waste", D4) - options.waste_offset), play.held(line))
            play.spend(line, wasted)
            play.fail(f"{rule}_failed", Fails[rule](count=wasted))

    def _hours_a_point(self, gear: Item, helpers: int) -> float:
        options = self.options
        if not is_heavy(gear):
            return options.repair_hours
        by_size = {"large": options.large_hours, "very_large": options.very_large_hours}
        alone = by_size.get(gear.size, options.medium_hours)
        return max(alone - helpers * options.helper_hours, min(alone, options.least_hours))

    def _check(self, play: ItemPlay, by: Mechanic, dc: int, dice: Dice) -> bool:
        bonus = or_default(by.skill, self.options.trained_skill)
        return play.roll("check", dice, target=dc) + bonus >= dc

    def _wear(self, play: ItemPlay, assembly: str | None, points: int, rule: str, cause: Phrase) -> None:
        before = self.unusable(play.gear)
        condition = min(play.state.condition_of(assembly) + points, self.options.destroyed_at)
        play.harm(rule, play.state.change(assembly, condition, cause))
        after = self.unusable(play.gear)
        if after != before and after in ("broken", "destroyed"):
            play.harm(after, Becomes[after]())

    def _require_intact(self, play: ItemPlay) -> None:
        if self.unusable(play.gear) == "destroyed":
            raise UnavailableError(Say.scrap(item=play.gear.name))

    def _strained_assembly(self, play: ItemPlay) -> str | None:
        """The sub-assembly that a use tests, if the vehicle is split. Ruling: it is picked at random."""
        names = list(play.state.assemblies)
        if not names:
            return None
        return names[play.roll("assembly", Sum(1, len(names))) - 1]

    def _chosen_assembly(self, play: ItemPlay, job: Part) -> str | None:
        assemblies = play.state.assemblies
        if job.assembly and job.assembly not in assemblies:
            raise InvalidError(unknown(Say.sub_assembly(), job.assembly, assemblies))
        return job.assembly or max(assemblies, key=assemblies.__getitem__, default=None)
