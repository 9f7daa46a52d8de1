"""The sandbox's own count of what a player did, as `demo --json` gives it."""

import math
from collections import Counter
from typing import Any

from aiplayer.sandbox.blocks.states import as_text as state_text
from aiplayer.sandbox.items.backpack import ARMOUR
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.referee.anticheat import CHECKS
from aiplayer.sandbox.server import Sandbox
from aiplayer_world.gamedata import Blocks


def tally(sandbox: Sandbox, name: str) -> dict[str, Any]:
    level, player, report = sandbox.level, sandbox.player(name), sandbox.report(name)
    containers = level.containers.census()
    return {
        "inventory": report.inventory,
        "delivered": report.delivered,
        "deaths": report.deaths,
        "violations": [f"tick {v.tick}: {v.rule}: {v.detail}" for v in report.violations],
        "flags": dict(Counter(v.rule for v in report.violations if v.rule in CHECKS)),
        "commands": report.commands,
        "changes": _net_changes(level, player),
        "containers": {"{} {} {}".format(*pos): held for pos, held in containers.items()},
        "killed": dict(player.killed),
        "born": dict(sum((each.mobs.breeding.born for each in sandbox.levels), Counter[str]())),
        "warnings": player.warnings,
        "wardens": player.wardens,
        "worn": [stack.item for index in ARMOUR if (stack := player.backpack.slots[index])],
        "owner": {
            "exposed_ticks": sandbox.owner.exposed_ticks,
            "damage": round(sandbox.owner.damage, 1),
            "deaths": sandbox.owner.deaths,
            "blows_from_bot": sandbox.owner.struck_by[player.name],
        },
        "delivered_stacks": [
            one.key
            for one, count in sandbox.owner.received().items()
            if one.components()
            for _ in range(math.ceil(count / level.data.items.by_name[one.item].stack_size))
        ],
    }


def _net_changes(level: Level, player: Player) -> list[list[object]]:
    blocks, rows = level.data.blocks, []
    for pos, (before, after) in sorted(player.edits.items()):
        # It may have grown or joined up since. Another block in its place is not the player's.
        if blocks.type(now := level.terrain.get(*pos)) is blocks.type(after):
            after = now
        elif blocks.name(after).endswith(("_bed", "_door")) and now == before:
            continue  # it went with its other half
        if not _look_alike(blocks, before, after):
            rows.append([*pos, state_text(blocks, before), state_text(blocks, after)])
    return rows


def _look_alike(blocks: Blocks, one: int, other: int) -> bool:
    """A gate turns round to open away from a player, which does not show once it is shut."""
    if one == other or blocks.type(one) is not blocks.type(other):
        return one == other
    shut = blocks.properties(one).get("open") == blocks.properties(other).get("open") == "false"
    return shut and blocks.name(one).endswith("_gate") and blocks.boxes(one) == blocks.boxes(other)
