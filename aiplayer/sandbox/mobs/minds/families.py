"""The mind of each family of mob."""

from aiplayer.sandbox.mobs.minds.creeper import Creeper
from aiplayer.sandbox.mobs.minds.enderman import Enderman
from aiplayer.sandbox.mobs.minds.hunter import Hunter
from aiplayer.sandbox.mobs.minds.livestock import Livestock
from aiplayer.sandbox.mobs.minds.mind import Mind
from aiplayer.sandbox.mobs.minds.phantom import Phantom
from aiplayer.sandbox.mobs.minds.skeleton import Skeleton
from aiplayer.sandbox.mobs.minds.slime import Slime
from aiplayer.sandbox.mobs.minds.spider import Spider
from aiplayer.sandbox.mobs.minds.warden import Warden
from aiplayer.sandbox.mobs.minds.witch import Witch
from aiplayer.sandbox.mobs.minds.zombie import Drowned, Zombie

MINDS: dict[str, type[Mind]] = {
    "animal": Mind,
    "creeper": Creeper,
    "drowned": Drowned,
    "enderman": Enderman,
    "livestock": Livestock,
    "phantom": Phantom,
    "skeleton": Skeleton,
    "slime": Slime,
    "spider": Spider,
    "warden": Warden,
    "witch": Witch,
    "wolf": Hunter,
    "zombie": Zombie,
}
