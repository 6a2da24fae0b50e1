"""What really happened to each item, kept by the simulation, and what a record must then show."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Truth:
    name: str
    condition: int
    """What it started with, under Therafter. Only a natural 1 adds to that."""
    is_doomed: bool
    """It has a hidden fault under Twilight 2013, which no copy or merge may lose."""
    shots: frozenset[int] = frozenset()
    ones: frozenset[int] = frozenset()
    """The shots that were a natural 1."""
    rounds: int = 0
    """The least that its meter may show. That is less than its shots only after a merge."""
    km: float = 0
    former: tuple["Truth", ...] = ()
    """What was at its key before. Unless a GM saw that go, the record keeps the worse of the two."""

    def fired(self, shot, face):
        ones = self.ones | {shot} if face == 1 else self.ones
        return replace(self, shots=self.shots | {shot}, ones=ones, rounds=self.rounds + 1)

    def joined_by(self, other):
        return replace(
            self,
            condition=max(self.condition, other.condition),
            is_doomed=self.is_doomed or other.is_doomed,
            shots=self.shots | other.shots,
            ones=self.ones | other.ones,
            rounds=max(self.rounds, other.rounds),
            former=self.former + other.former,
        )

    def faults(self, item, is_doomed):
        """How a record differs from the truth."""
        if "state" not in item:
            yield "is on record, but not tracked"
            return
        worst = self
        for each in self.former:
            worst = worst.joined_by(each)
        meters, condition = item["meters"], item["state"]["condition"]
        is_set_aside = any("set aside" in note for note in item["notes"])
        if not self.rounds <= meters["rounds"] <= len(worst.shots):
            yield f"{meters['rounds']} rounds, not {self.rounds} to {len(worst.shots)}"
        if meters["odometer_km"] != self.km:
            yield f"{meters['odometer_km']} km, not {self.km}"
        if condition < self.condition or (self.is_doomed and not is_doomed):
            yield f"better than it started: Condition {condition}, doomed {is_doomed}"
        if self.ones and not (item["state"]["jammed"] or is_set_aside):
            yield "not jammed, after a natural 1"
        if (
            not worst.ones
            and item["name"] != "Truck"
            and (condition > worst.condition or item["state"]["jammed"])
        ):
            yield f"worse than its history: {item['label']}, {item['status']}"
        if is_doomed and not worst.is_doomed:
            yield "has another item's hidden fault"
