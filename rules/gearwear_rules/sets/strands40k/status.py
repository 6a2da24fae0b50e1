"""Status stress: what living beyond one's means costs a character."""

from collections.abc import Collection
from itertools import combinations

from pydantic import Field

from gearwear_rules.errors import InvalidError
from gearwear_rules.model import Count, Model, Name
from gearwear_rules.phrases import Phrase
from gearwear_rules.sets.common import or_default
from gearwear_rules.sets.strands40k.gear import ItemPlay
from gearwear_rules.sets.strands40k.messages import Say
from gearwear_rules.sets.strands40k.options import StrandsOptions


class Track(Model):
    """One character's Status. Stress marks all boxes up to one, so a number says which are marked."""

    boxes: Count = 0
    stress: Count = 0
    taken_out: bool = False
    consequences: tuple[int, ...] = ()
    """Those taken, each known by the stress it absorbs."""
    quiet_days: Count = 0
    """Days that have ended since the last stress."""

    @property
    def blank(self) -> bool:
        """Whether it has no stress and no Consequences, like a fresh track."""
        return not (self.stress or self.consequences)

    def box_for(self, stress: int) -> int:
        """The box that `stress` marks, rolling up past those that are marked already."""
        return max(stress, self.stress + 1)

    def clear_stress(self) -> None:
        """Clear the stress, as downtime does. Consequences stay."""
        self.stress, self.taken_out, self.quiet_days = 0, False, 0

    def summary(self) -> Phrase:
        """The stress and the Consequences taken, as part of a sentence."""
        track = Say.track_stress(marked=self.stress, boxes=self.boxes)
        if self.taken_out:
            track = Say.track_taken_out()
        if self.consequences:
            return Say.track_with_consequences(track=track, sizes=list(self.consequences))
        return track


class StrandsParty(Model):
    """The party's state: each character's Status track."""

    tracks: dict[Name, Track] = Field(default_factory=dict)
    """By character. Anyone who is not here has a fresh track."""

    def pass_days(self, days: int, downtime: int) -> None:
        """End some days, clearing the stress of anyone who has had `downtime` days without any."""
        for track in self.tracks.values():
            track.quiet_days += days
            if track.quiet_days >= downtime or not track.stress:
                track.clear_stress()
        self.forget_blanks()

    def forget_blanks(self) -> None:
        """Drop the tracks that are the same as a fresh one."""
        self.tracks = {name: track for name, track in self.tracks.items() if not track.blank}


class Bearer:
    """Whoever bears the stress of a job, with the Consequences that they will take if need be."""

    def __init__(
        self,
        play: ItemPlay,
        options: StrandsOptions,
        name: str | None,
        wealth: int | None,
        willing: Collection[int],
    ) -> None:
        for size in willing:
            if not options.consequences:
                raise InvalidError(Say.no_consequences(size=size))
            if size not in options.consequences:
                raise InvalidError(Say.no_such_consequence(size=size, choices=list(options.consequences)))
        self.wealth = or_default(wealth, options.usual_wealth)
        self._play, self._name, self._willing = play, name, frozenset(willing)
        known = play.party.state.get("tracks", {}).get(name, {})
        boxes = options.status_boxes[min(max(0, self.wealth), len(options.status_boxes) - 1)]
        self._track = Track.model_validate({**known, "boxes": boxes})

    def can_bear(self, stress: int) -> bool:
        """Whether `stress` stops short of Taking them Out."""
        return self._consequences_needed(stress) is not None

    def bear(self, stress: int) -> None:
        """Mark `stress`, which may be none, or more than the track can hold."""
        if stress <= 0:
            return
        play, track = self._play, self._track
        character = self._name or Say.unnamed()
        play.report["stress"] = play.report.get("stress", 0) + stress
        taken = self._consequences_needed(stress)
        if taken is None:
            track.stress, track.taken_out = track.boxes, True
            play.report["taken_out"] = True
            play.harm("taken_out", Say.taken_out(character=character, stress=stress))
        else:
            if stress > sum(taken):
                track.stress = track.box_for(stress - sum(taken))
            fact = Say.stressed(character=character, stress=stress, marked=track.stress, boxes=track.boxes)
            play.harm("stress", fact)
        if taken:
            track.consequences = tuple(sorted(track.consequences + taken))
            play.report["consequences"] = [*play.report.get("consequences", ()), *taken]
            play.harm("consequence", Say.consequences(count=len(taken), sizes=list(taken)))
        track.quiet_days = 0
        self._record()

    def rewrite(self, stress: int) -> None:
        """Set the track by hand, to `stress` marked boxes and only the Consequences that were named."""
        boxes = self._track.boxes
        if stress > boxes:
            raise InvalidError(Say.past_last_box(wealth=self.wealth, boxes=boxes, stress=stress))
        self._track = Track(boxes=boxes, stress=stress, consequences=tuple(sorted(self._willing)))
        character = self._name or Say.unnamed()
        self._play.note("status_set", Say.status_set(character=character, track=self._track.summary()))
        self._record()

    def _consequences_needed(self, stress: int) -> tuple[int, ...] | None:
        """The mildest Consequences that keep them in play: often none, and None if no choice does."""
        track = self._track
        free = sorted(self._willing.difference(track.consequences))
        choices = (choice for count in range(len(free) + 1) for choice in combinations(free, count))
        for choice in sorted(choices, key=sum):
            left = stress - sum(choice)
            if left <= 0 or track.box_for(left) <= track.boxes:
                return choice
        return None

    def _record(self) -> None:
        if self._name:
            party = self._play.shared(StrandsParty)
            party.tracks[self._name] = self._track
            party.forget_blanks()
