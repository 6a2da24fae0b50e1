"""The protocol as JSON Schema, from the same models that check each request."""

from pydantic.json_schema import models_json_schema

from gearwear_rules.downtime.jobs import Forecast
from gearwear_rules.model import Model
from gearwear_rules.quote import Quote
from gearwear_rules.view import View
from gearwear_server.protocol.base import REQUESTS, VERSION
from gearwear_server.protocol.frames import Message


class Quoted(Quote):
    """One of the `quotes` in a reply. `Quote` is the request."""


def json_schema() -> Message:
    requests = [REQUESTS[name] for name in sorted(REQUESTS)]
    models: list[type[Model]] = [*requests, View, Quoted, Forecast]
    references, schema = models_json_schema([(model, "validation") for model in models])
    choices = [references[model, "validation"] for model in requests]
    for choice in choices:
        # In Python each model knows its own type, but on the wire it must be said.
        schema["$defs"][choice["$ref"].rpartition("/")[2]]["required"].append("type")
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A Gearwear request, protocol {VERSION}",
        "oneOf": choices,
        **schema,
    }
