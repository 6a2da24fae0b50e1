"""Runs the protocol's own requests on behalf of a Roll20 event."""

from gearwear_rules.validation import validate
from gearwear_server.engine.change import Change
from gearwear_server.engine.handlers import CHANGERS
from gearwear_server.protocol import Request, Rolling


def perform(change: Change, kind: type[Request], /, **fields: object) -> None:
    """Do as if that request had come in place of the event."""
    request = validate(kind, {"id": change.id, **fields})
    change.cause = request.type
    if isinstance(request, Rolling):
        change.roll_as(request)
    CHANGERS[kind].run(change, request)
