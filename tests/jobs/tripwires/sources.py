from aiplayer.planning.resolver.sources import Occurrence, Offer, Source
from aiplayer.skills.blocks.interaction import dig
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory.collect import collect
from aiplayer_world.search import find_blocks

_SELDOM_MET = Occurrence("overworld", distance=9000, spacing=2)


class Disarming(Source):
    """Cutting tripwires with shears."""

    action = "disarm"

    def offers(self, data):
        yield Offer(self, "string", "tripwire", _SELDOM_MET, tool="shears")

    def block_states(self, data, sight):
        return data.blocks.mask(["tripwire"])

    async def run(self, actor, step):
        wires, wanted = (
            actor.data.blocks.mask(["tripwire"]),
            actor.inventory.count("string") + step.count,
        )
        while actor.inventory.count("string") < wanted:
            found = await actor.think(find_blocks(actor.terrain, wires, actor.feet, 32, 1))
            if not len(found):
                raise Failure(Reason.NOT_FOUND, actor.feet, "string", radius=32, furthest=0)
            began = actor.world.tick
            await dig(actor, tuple(found[0].tolist()), bidden=True, shears=True)
            await actor.pause(10)
            await collect(actor, frozenset({"string"}), began)
