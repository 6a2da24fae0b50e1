import json

import pytest

from gearwear_rules.errors import InvalidError
from gearwear_rules.model import Model
from gearwear_rules.phrases import Catalog, Worded, in_words


class Say(Catalog, prefix="test_phrases"):
    plain = "It jams."
    costs = "The {item} costs {price}."
    digits = "HP {hp:d}."
    days = ("{count} day", "{count} days")
    waits = "It waits {days}."
    listed = "Choose from {choices}."
    joined = "{sentences: }"


def test_a_phrase_is_an_id_and_its_arguments():
    assert Say.costs(item="Axe", price=3) == {"id": "test_phrases.costs", "args": {"item": "Axe", "price": 3}}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (Say.plain(), "It jams."),
        (Say.costs(item="Axe", price=1200.0), "The Axe costs 1,200."),
        (Say.costs(item="{price}", price=5.5), "The {price} costs 5.5."),
        (Say.digits(hp=-1200), "HP -1200."),
        (Say.days(count=0), "0 days"),
        (Say.days(count=1), "1 day"),
        (Say.days(count=1.5), "1.5 days"),
        (Say.waits(days=Say.days(count=2)), "It waits 2 days."),
        (Say.listed(choices=["a", 2000, Say.days(count=1)]), "Choose from a, 2,000, 1 day."),
        (Say.joined(sentences=[Say.plain(), "Again."]), "It jams. Again."),
        ("A plug-in's own {words}.", "A plug-in's own {words}."),
    ],
)
def test_a_text_reads_the_same_before_and_after_it_is_stored(text, words):
    assert (in_words(text), in_words(json.loads(json.dumps(text)))) == (words, words)


def test_a_phrase_of_a_removed_plug_in_is_shown_by_its_id():
    assert in_words({"id": "gone.jams", "args": {"times": 2}}) == "gone.jams"


def test_two_messages_cannot_share_an_id():
    with pytest.raises(ValueError, match=r"test_phrases\.plain repeats"):

        class Again(Catalog, prefix="test_phrases"):
            plain = "It sticks."


def test_two_messages_of_one_catalog_cannot_share_their_wording():
    with pytest.raises(ValueError, match=r"test_twins\.second repeats"):

        class Twins(Catalog, prefix="test_twins"):
            first = "It jams."
            second = "It jams."


def test_a_worded_field_holds_the_phrase_and_dumps_its_words():
    class Reply(Model):
        why: Worded | None

    assert Reply(why=Say.plain()).why == Say.plain()
    dumped = [Reply(why=why).model_dump()["why"] for why in (Say.plain(), "As typed.", None)]
    assert dumped == ["It jams.", "As typed.", None]


def test_a_refusal_keeps_its_phrase_and_prints_in_english():
    refusal = InvalidError(Say.days(count=3))
    assert (refusal.reason, str(refusal)) == (Say.days(count=3), "3 days")
