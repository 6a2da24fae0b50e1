"""What the D&D sheets have in common."""

import re

from gearwear_adapters.prose import GP_PER
from gearwear_adapters.raw import amount
from gearwear_adapters.roll20.inventory import Belonging
from gearwear_adapters.wording import slug

_COST = re.compile(r"(\d{1,3}(?:,?\d{3}){0,2}(?:\.\d+)?) ?(pp|gp|ep|sp|cp)?", re.IGNORECASE)


def worn(armor_text: str) -> list[Belonging]:
    """The armor in the remark on an NPC's AC, such as "chain shirt, shield" or "15 with mage armor"."""
    pieces = (piece.strip(" .") for piece in re.split(r"[,;&()]|\b(?:and|with|or)\b", armor_text[:500]))
    named = {slug(piece): piece for piece in pieces if re.search(r"[^\W\d]", piece)}
    return [Belonging(f"armor-{key}", _titled(piece)) for key, piece in named.items()]


def _titled(name: str) -> str:
    return name.title() if name.islower() else name


def gold(cost: str) -> float | None:
    """A cost such as "5 sp", in gold pieces."""
    if match := _COST.match(cost):
        return amount(match[1].replace(",", ""), GP_PER[(match[2] or "gp").lower()])
    return None
