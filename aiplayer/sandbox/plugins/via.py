"""ViaVersion on a server of 1.20.4 or older, as far as a client can tell.

No ids are translated, so the sandbox still admits only its own version. Up to 1.20.4 that is
the server's, and Via shows in the status alone. A later one is what a client speaks to a proxy
that names a range, and then every item that has NBT arrives marked.
"""

from typing import Any

from aiplayer.sandbox.player_connection import Fields
from aiplayer.sandbox.plugins.plugin import Plugin
from aiplayer_protocol.versions import Version

# BlockItemPacketRewriter1_20_5 keeps the old NBT in custom_data, for creative clients to send back.
MARKER = "VV|Protocol1_20_3To1_20_5"

_WITH_ITEMS = frozenset(
    {"window_items", "set_slot", "set_cursor_item", "entity_equipment", "entity_metadata"}
)


class Via(Plugin):
    def advertised(self, spoken: Version, asked: int) -> dict[str, Any]:
        if spoken.features.item_components:
            return {"name": f"Velocity 1.7.2-{spoken.name}", "protocol": spoken.number}
        return {"name": f"Paper {spoken.name}", "protocol": max(asked, spoken.number)}

    def outgoing(self, name: str, fields: Fields) -> Fields:
        return _marked(fields) if name in _WITH_ITEMS else fields


def _marked(value: Any) -> Any:
    if isinstance(value, list):
        return [_marked(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "itemCount" not in value:
        return {key: _marked(each) for key, each in value.items()}
    if not value.get("nbtData"):
        return value
    original = {"type": "custom_data", "data": {**value["nbtData"], MARKER: True}}
    components = [*value["components"], original]
    return {**value, "components": components, "addedComponentCount": len(components)}
