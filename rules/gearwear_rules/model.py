"""The base of every model, and the bounded values that they share."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from gearwear_rules.errors import RequirementError
from gearwear_rules.messages import Core

MOST = 1_000_000_000
"""The largest count, price or distance, which keeps every sum inside 64 bits."""


class Model(BaseModel):
    """The base of every model.

    It refuses unknown keys, NaN and infinity. A field's docstring describes it.
    """

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise RequirementError(Core.not_a_switch())
    return value


Numeric = BeforeValidator(_not_a_switch)

Count = Annotated[int, Field(ge=0, le=MOST), Numeric]
Positive = Annotated[int, Field(ge=1, le=MOST), Numeric]
Amount = Annotated[float, Field(ge=0, le=MOST), Numeric]
Rate = Annotated[float, Field(ge=0.001, le=MOST), Numeric]
"""An amount that something is divided by."""
Modifier = Annotated[int, Field(ge=-100, le=100), Numeric]
Name = Annotated[str, Field(min_length=1, max_length=500)]

GM_ONLY = Field(json_schema_extra={"gm_only": True})
"""Marks a parameter that a tabletop must not take from a player."""
