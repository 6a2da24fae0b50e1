"""GURPS's facts and refusals. Those that it shares with other rule sets are in `Core`."""

from gearwear_rules.phrases import Catalog


class Say(Catalog, prefix="gurps"):
    """The messages of GURPS."""

    # Facts
    hp_changed = "{cause} HP {before:d} → {after:d}."
    ht_changed = "{cause} HT {before} → {after}."
    conditions_tell = "The conditions get the better of it."
    damaged = "It takes {damage:d} damage."
    fails_to_survive = "It fails its HT roll at {hp:d} HP: it is destroyed."
    fate_hidden = "Its next use will tell how it fared."
    gives_out = "It gives out, and needs a major repair."
    holds = ("It holds for {count} second.", "It holds for {count} seconds.")
    maintained = "It is maintained."
    maintenance_due = "Maintenance is due before its next use."
    maintenance_fails = "The maintenance check fails."
    maintenance_missed = "Its maintenance was missed."
    mechanism_fails = "Its mechanism fails."
    misfires = "It misfires, and is jammed."
    parts_cost = "The parts cost ${dollars}."
    repair_fails = "The repair fails."
    repair_succeeds = "The repair succeeds."
    revealed = "It turns out not to work."
    stoppage = "It has a stoppage, and is jammed."
    unharmed = "It comes through unharmed."
    working_again = "The repair succeeds. It works again."
    worse_for_it = "It is the worse for it."

    # Refusals
    above_zero = "The {item} is above 0 HP, so it bears stress without a roll."
    needs_no_repair = "The {item} needs no repair."
    no_ht_lost = "The {item} has lost no HT."
    not_working = "The {item} is not working."
    too_simple = "The {item} is too simple to need maintenance."
    skill_too_low = "The effective skill is {skill}, and nothing can be attempted below {least}."
    hireling_too_low = "The effective skill could be {skill}, and nothing can be attempted below {least}."

    # Invalid input
    above_trait = "{path} should be {most:d} at most (it is {given:d}). For more, raise the {trait} trait."
    extra_time_order = "extra_time must start above 1 and rise with each step"
    in_both_lists = "{total} cannot be in both misfire_on and stoppage_on"
    one_pace = "choose haste or times_as_long, not both"
    prices_order = "cheap_up_to, costly_from, costly_up_to and very_costly_up_to must rise in turn"
    too_much_haste = "most_haste times haste_percent must be below 100, or work would take no time"
    totals = "always_succeeds_up_to must be below always_fails_from, and that no higher than critical_from"


class NeedsRepair(Catalog, prefix="gurps.needs_repair"):
    """The fact of a breakdown, by the repair that it needs."""

    minor = "{cause} It needs a minor repair."
    major = "{cause} It needs a major repair."


class WillShow(Catalog, prefix="gurps.will_show"):
    """The secret fact of a hidden breakdown, by the repair that it will need."""

    minor = "A minor breakdown will show at its next use."
    major = "A major breakdown will show at its next use."
