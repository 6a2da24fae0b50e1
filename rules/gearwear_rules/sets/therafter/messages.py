"""Therafter's facts and refusals. Those that it shares with other rule sets are in `Core`."""

from gearwear_rules.phrases import Catalog


class Say(Catalog, prefix="therafter"):
    """The messages of Therafter."""

    # Facts
    condition_changed = "{cause} Condition {before} → {after}."
    assembly_changed = "{cause} Condition {before} → {after} ({assembly})."
    armor_hit = "The hit leaves its mark."
    cleared_at_rest = "The jam is cleared during the rest."
    falters = "It does nothing this round."
    jams = "It jams."
    jams_badly = "It jams badly."
    split_into = "Split into {assemblies}."

    # Refusals
    needs_facility = "The {item} is too large to repair without a facility."
    scrap = "The {item} is scrap."
    split_already = "The {item} is split already."
    too_small_to_split = "Only a very large vehicle can be split."

    # Invalid input
    conditions_order = "new_condition must be below broken_at, and broken_at no higher than destroyed_at"
    repeated_name = "should not repeat a name"
    sub_assembly = "sub-assembly"


class Succeeds(Catalog, prefix="therafter.succeeds"):
    """The fact that work has succeeded, by its action."""

    repair = "The repair succeeds."
    rebuild = "The rebuild succeeds."


class Fails(Catalog, prefix="therafter.fails"):
    """The fact that work has failed, by its action."""

    repair = ("The repair fails, and wastes {count} part.", "The repair fails, and wastes {count} parts.")
    rebuild = ("The rebuild fails, and wastes {count} part.", "The rebuild fails, and wastes {count} parts.")
