"""From a chunk packet to a world whose blocks can be read.

We unpack a section when it is first read, and the peer reads its packed form. So the second row
has each side read a block of every section, which makes us unpack them all.
"""

from itertools import cycle
from statistics import median

from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.versions import by_name
from tests.bench.versus.row import faster
from tests.bench.versus.sides import mineflayer, timed, world_of
from tests.bench.versus.sites import sites
from tests.conftest import SHARED

CAPTURES = SHARED / "captures" / "minecraft-packets" / "1.19.4" / "map_chunk"
ROUNDS = 5  # the median leaves out the first, in which the peer's code is compiled


def rows():
    with mineflayer() as peer:
        yield row("Chunk packet to stored column", peer, lambda site: [])
        yield row("Chunk packet to a column with every section read", peer, probes_of)


def row(measure, peer, probes_for):
    ours = theirs = 0
    for site in sites().values():
        packets, probes = lit_packets(site), probes_for(site)
        rounds = [one_round(peer, packets, probes) for _ in range(ROUNDS)]
        ours += median(seconds for seconds, _ in rounds)
        theirs += median(seconds for _, seconds in rounds)
    columns = sum(len(site.packets) for site in sites().values())
    return faster(measure, ours / columns, theirs / columns, 1)


def lit_packets(site):
    """The sandbox sends no light and every other server does, so it is taken from vanilla's."""
    lights = []
    for path in sorted(CAPTURES.glob("*.raw")):
        vanilla = codec(by_name("1.19.4"))
        _, fields = vanilla.decode(State.PLAY, Direction.TO_CLIENT, path.read_bytes())
        lights.append({name: value for name, value in fields.items() if "Light" in name})
    return [site.packet(column, **light) for column, light in zip(site.columns, cycle(lights))]


def one_round(peer, packets, probes):
    seconds, states = timed(load_and_read, packets, probes)
    answer = peer.load(packets, probes)
    assert states == answer["states"], "the two sides read different blocks"
    return seconds, answer["seconds"]


def probes_of(site):
    heights = range(site.land.min_y + 5, site.land.min_y + site.land.height, 16)
    return [(16 * cx + 3, y, 16 * cz + 11) for cx, cz in site.columns for y in heights]


def load_and_read(packets, probes):
    terrain = world_of(packets).terrain
    return [terrain.get(x, y, z) for x, y, z in probes]
