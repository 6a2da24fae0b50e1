import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gearwear_server.engine import patches

VALUES = st.recursive(
    st.none() | st.integers(0, 3) | st.text("ab", max_size=1),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(VALUES, VALUES)
def test_a_patch_leads_both_ways(old, new):
    patch = patches.diff(old, new)
    assert (patches.apply(patch, old), patches.revert(patch, new)) == (new, old)


def test_a_patch_holds_only_what_differs():
    old = {"states": {"wear": 3}, "meters": {"uses": 1, "rounds": 7}}
    new = {"states": {"wear": 3}, "meters": {"uses": 2, "rounds": 7}}
    assert patches.diff(old, new) == {"meters": {"uses": [1, 2]}}


@pytest.mark.parametrize("value", [None, {}, {"uses": 5}, [1, 2]])
def test_a_patch_refuses_a_value_that_it_was_not_made_for(value):
    with pytest.raises(patches.MismatchError):
        patches.apply({"uses": [1, 2]}, value)
