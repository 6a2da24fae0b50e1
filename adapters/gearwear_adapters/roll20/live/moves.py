"""How far a token moved, as its page's ruler would measure."""

from itertools import pairwise
from math import hypot

from gearwear_adapters.messages import Say
from gearwear_adapters.prose import KM_PER_MILE
from gearwear_adapters.roll20.live.events import MoveEvent, Page
from gearwear_rules.errors import InvalidError

PIXELS_A_UNIT = 70

_KM_PER = {"ft": 0.0003048, "yd": 0.0009144, "m": 0.001, "km": 1, "mi": KM_PER_MILE}
_SPELLED = {"feet": "ft", "yard": "yd", "meter": "m", "metre": "m", "kilometer": "km", "kilometre": "km"}
_SPELLED |= {"foot": "ft", "mile": "mi"}


def kilometres(move: MoveEvent) -> float:
    """The length of a move in kilometres. Refuses a page whose unit is not a distance."""
    page = move.page
    said = page.scale_units.strip(" .").lower().removesuffix("s")
    unit = _SPELLED.get(said, said)
    if unit not in _KM_PER:
        raise InvalidError(Say.no_distance(unit=page.scale_units))
    legs = pairwise([(0.0, 0.0), *move.path])
    pixels = sum(_length(page, abs(x1 - x0), abs(y1 - y0)) for (x0, y0), (x1, y1) in legs)
    return pixels / (PIXELS_A_UNIT * (page.snapping_increment or 1)) * page.scale_number * _KM_PER[unit]


def _length(page: Page, across: float, down: float) -> float:
    if page.grid_type == "square" and page.snapping_increment:
        match page.diagonaltype:
            case "foure":
                return max(across, down)
            case "threefive":
                return max(across, down) + min(across, down) / 2
            case "manhattan":
                return across + down
    return hypot(across, down)
