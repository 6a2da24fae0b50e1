"""Strands 40k's facts and refusals. Those that it shares with other rule sets are in `Core`."""

from gearwear_rules.phrases import Catalog


class Say(Catalog, prefix="strands40k"):
    """The messages of Strands 40k."""

    # Facts. A `time` is a sentence of `Duration`, and a `quality` a word of `QualityName`.
    beaten = "It takes a beating, and is broken until repaired."
    craft_fails = "Nothing comes of the work. {time}"
    craft_strained = "Made after a struggle, in {quality} Quality. {time}"
    crafted = "Made, in {quality} Quality. {time}"
    gives_out = "It gives out in use, and is broken until repaired."
    gives_out_unkept = "It gives out for want of upkeep, and is broken until repaired."
    materials_strained = "The materials are bought at a stretch."
    obtain_strained = "Obtained at a stretch, in {quality} Quality. {time}"
    obtained = "Obtained, in {quality} Quality. {time}"
    repair_botched = "The repair is botched. {time}"
    repair_strained = "It works again, after a struggle. {time}"
    repaired = "It works again. {time}"
    upkeep_done = "It is properly seen to. {time}"
    upkeep_due = "Upkeep is due."
    upkeep_fails = "Its upkeep is more than the owner can afford. {time}"
    upkeep_strained = "It is kept up, but only just. {time}"

    # Facts about Quality
    quality_change = "{before} → {after}"
    neglected = "{change}, until a successful upkeep."
    no_quality_left = "It had no Quality left to lose, and is destroyed."
    quality_capped = "It works, but is now {quality} at most."
    quality_lost = "It works, but is worse for good: {change}."
    quality_restored = "It is itself again: {change}."

    # Facts about Status
    consequences = ("It costs {count} Consequence: {sizes}.", "It costs {count} Consequences: {sizes}.")
    stressed = "{character} takes {stress:d} Status stress. Boxes marked: {marked} of {boxes}."
    taken_out = "{character} takes {stress:d} Status stress, and is Taken Out."
    unnamed = "The character"
    status_set = "{character}: {track}."
    track_stress = "Status stress {marked} of {boxes}"
    track_taken_out = "Taken Out"
    track_with_consequences = "{track}; Consequences taken: {sizes}"

    # Refusals
    damaged_already = "The {item} is damaged already."
    name_needed = "Name the character whose Status track it is."
    never_finished = "The {item} was never finished. Obtain or craft another."
    not_damaged = "The {item} is not damaged."
    past_repair = "The {item} is past repair. Obtain or craft another."

    # Invalid input
    no_consequences = "No Consequence absorbs {size}. The choices are: none."
    no_such_consequence = "No Consequence absorbs {size}. The choices are: {choices}."
    past_best = "a neglect of {neglect} would restore {quality} gear past best"
    past_last_box = "At Wealth {wealth} a Status track ends at box {boxes}, not {stress}."
    boxes_order = "status_boxes must not give a higher Wealth fewer boxes"
    costs_order = "quality_cost must not make a better Quality cheaper"
    damage_order = "damaged_at_when_due must be no lower than damaged_at"
    ladder_order = "ladder_minutes must not make a later step shorter"
    prices_order = "cost_prices must run from the lowest price to the highest"
    repeated_consequence = "consequences must all differ, since each is known by what it absorbs"


class QualityName(Catalog, prefix="strands40k.quality"):
    """The name of each Quality."""

    poor = "Poor"
    common = "Common"
    good = "Good"
    best = "Best"


class Duration(Catalog, prefix="strands40k.time"):
    """How long a job takes, by its step on the time ladder."""

    takes_a_minute = "It takes a minute."
    takes_minutes = "It takes minutes."
    takes_15_minutes = "It takes 15 minutes."
    takes_half_an_hour = "It takes half an hour."
    takes_an_hour = "It takes an hour."
    takes_hours = "It takes hours."
    takes_an_afternoon = "It takes an afternoon."
    takes_a_day = "It takes a day."
    takes_days = "It takes days."
    takes_a_week = "It takes a week."
    takes_weeks = "It takes weeks."
    takes_a_month = "It takes a month."
    takes_months = "It takes months."
    takes_a_season = "It takes a season."
