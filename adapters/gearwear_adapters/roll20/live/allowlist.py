"""What the Mod script may pass on. The relay is slow, so it is no more than the adapters use."""

from typing import Any

from gearwear_adapters.roll20 import SHEETS
from gearwear_adapters.roll20.live.chat import TEMPLATES
from gearwear_adapters.roll20.mapping import SheetMapping
from gearwear_adapters.roll20.sheets import dnd2024


def allowlist(mapping: SheetMapping) -> dict[str, Any]:
    """The attributes, rows, records and roll templates that the Mod script may send."""
    rows: dict[str, set[str]] = {}
    for sheet in SHEETS:
        for section, fields in sheet.ROWS.items():
            rows.setdefault(section, set()).update(fields.split())
    for section in mapping.sections:
        mapped = (mapping.field(what) for what in SheetMapping.model_fields if what != "section")
        rows.setdefault(section, set()).update(filter(None, mapped))
    return {
        "attributes": [name.lower() for sheet in SHEETS for name in sheet.ATTRIBUTES],
        "rows": {section: sorted(fields) for section, fields in rows.items()},
        "records": {kind: fields.split() for kind, fields in dnd2024.RECORDS.items()},
        "templates": {
            name: {"fields": template.fields.split(), "requires": template.requires}
            for name, template in TEMPLATES.items()
        },
    }
