"""The facts and refusals of the rules core, and those that several rule sets share.

A `cause` is a whole sentence. A number is written as a GM would write it, or with `:d` as bare digits.
"""

from gearwear_rules.phrases import Catalog


class Core(Catalog, prefix="core"):
    """The messages that belong to no one rule set."""

    # Facts
    beating = "It takes a beating."
    jam_cleared = "The jam is cleared."
    nothing_left = "Nothing is left of it."
    set_aside = "That is one of {pieces:d}. It is set aside."
    stays_jammed = "It stays jammed."
    stopped = "It stops after {stop_km} of {trip_km} km."
    stripped = ("Stripped for {count} part.", "Stripped for {count} parts.")
    wear_changed = "{cause} Wear {before:d} → {after:d}."
    works_again = "It works again."

    # Work that cannot be done
    as_good_as_new = "The {item} is as good as new."
    destroyed = "The {item} is destroyed."
    not_a_vehicle = "The {item} is not a vehicle, so it cannot be driven."
    not_jammed = "The {item} is not jammed."
    not_needed = "It does not need that."
    shortage = "Not enough {stock}: {needed} needed, {held} in stock."
    stripped_already = "The {item} has been stripped already."

    # Impossible rolls
    no_such_face = "The {roll} roll cannot show {face!r}: it runs from {first!s} to {last!s}."
    no_such_result = "{dice} cannot give {result}."
    no_such_total = "The {roll} roll is {dice}, which cannot total {total!r}."
    wrong_count = (
        "The {roll} roll here is {dice}: give {count} result, not {given:d}.",
        "The {roll} roll here is {dice}: give {count} results, not {given:d}.",
    )

    # Odds
    only_vehicles_drive = "Only a vehicle can be driven."
    routine_and_damage = "Give a daily routine or the damage of a hit, but not both."
    too_long = "Under these rules that lasts too long, or can go too many ways, to work out exactly."

    # Invalid input. A `reason` is pydantic's own text, or the phrase of a `BadValueError`.
    problems = "{problems: }"
    problem = "{reason}."
    problem_at = "{path}: {reason}."
    requirement = "{path} {reason}."
    reason_with_value = "{reason} (it is {given})"
    missing = "{path} is missing."
    not_a_switch = "should be a number, not true or false"
    out_of_order = "{lower} must be no higher than {higher}"
    too_high = "{path} should be {most:d} at most (it is {given:d})."

    # Unknown names, and then the sorts of thing that `what` may be.
    unknown = "There is no {what} called {name!r}."
    unknown_with_choices = "There is no {what} called {name!r}. The choices are: {choices}."
    unknown_with_guess = "There is no {what} called {name!r}. Did you mean {guess!r}?"
    action = "{ruleset} action"
    key = "key"
    key_in = "key in {path}"
    preset = "preset"
    roll = "{ruleset} roll"
    rule_set = "rule set"
    trait = "trait"

    # House-rules files
    file_too_long = "That is too long for a house-rules file (over {most} characters)."
    file_too_new = "That file is from a newer Gearwear (format {format:d}). Update Gearwear to open it."
    stray_option = "{option} is an option, so it belongs below the line [options]."
    not_toml = "That is not valid TOML: {reason}. {hint}"
    hint_line = "The line is {line!r:.80}."
    hint_number = "Write a number with a decimal point and no thousands separator."
    hint_quotes = 'Use straight quotes ("), not curly ones.'
    hint_text = "Text needs quotes, and a switch is true or false in small letters."


class Becomes(Catalog, prefix="core.becomes"):
    """The fact that an item has reached a status, by that status."""

    broken = "It is broken."
    destroyed = "It is destroyed."


class Unusable(Catalog, prefix="core.unusable"):
    """The refusal to use an item, by its status."""

    jammed = "The {item} is jammed. Clear it first."
    broken = "The {item} is broken. Repair it first."
    destroyed = "The {item} is destroyed. It is past repair."
