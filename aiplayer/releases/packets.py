"""A learned release's packets: the layouts of a known one and our overlays, under its own ids."""

from aiplayer.releases.packet_names import our_names
from aiplayer.releases.report import ReleaseReport
from aiplayer_protocol.overlays import apply_overlays
from aiplayer_protocol.schema import adopt_ids
from aiplayer_protocol.versions import Schema, Version

# The handshake and the status ping never change, so that any two versions can greet.
STATES = ("login", "configuration", "play")
DIRECTIONS = {"clientbound": "toClient", "serverbound": "toServer"}


def learn_schema(base: Version, protocol: int, report: ReleaseReport) -> Schema:
    """A packet that is new gets no row, and so is passed over when it arrives."""
    schema = base.schema()
    apply_overlays(schema, base.number, protocol)
    adopt_ids(schema, report.registries)
    for state in STATES:
        for direction, way in DIRECTIONS.items():
            bodies = {name: body for _, name, body in schema["packets"][state][way]}
            renamed = our_names(state, direction)
            names = [renamed.get(name, name) for name in report.packets[state][direction]]
            schema["packets"][state][way] = [
                [number, name, bodies[name]] for number, name in enumerate(names) if name in bodies
            ]
    return schema
