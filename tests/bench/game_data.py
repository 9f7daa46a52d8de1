"""Compares the bundle with the game's own data: python -m tests.bench.game_data"""

import time

from aiplayer_protocol.versions import VERSIONS
from aiplayer_world.gamedata import load
from tests.conftest import SHARED
from tests.support.vanilla import Vanilla, drop_faults, mob_drop_faults, recipe_faults

print("| Version | Recipe results | Block drops | Mob drops | Load, ms of CPU |")
print("|---|---|---|---|---|")
for version in VERSIONS:
    start = time.process_time()
    data = load.__wrapped__(version.number)
    spent = time.process_time() - start
    vanilla = Vanilla(SHARED, version.name)
    scores = [judge(data, vanilla) for judge in (recipe_faults, drop_faults, mob_drop_faults)]
    cells = " | ".join(f"{total - len(faults)} of {total}" for faults, total in scores)
    print(f"| {version.name} | {cells} | {spent * 1000:.0f} |")
