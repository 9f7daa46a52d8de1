"""One player's place in the game, as each rule sees it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from aiplayer.sandbox.boxes import gap
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.player import BlockChange, Player
from aiplayer.sandbox.referee.clock import ClientClock
from aiplayer.sandbox.referee.jostling import Bodies
from aiplayer.sandbox.referee.unseen import Unseen
from aiplayer_protocol.features import Features
from aiplayer_protocol.text import to_wire
from aiplayer_world.geometry import Pos, box_of, centre
from aiplayer_world.sight import REACH

if TYPE_CHECKING:
    from aiplayer.sandbox.plugins.plugin import Plugin

Fields = Mapping[str, Any]


@dataclass(slots=True)
class PlayerConnection:
    level: Level  # the one that the player is in now
    player: Player
    features: Features
    clock: ClientClock
    unseen: Unseen
    send: Callable[[str, dict[str, Any]], None]
    kick: Callable[[Any], None]
    plugins: Sequence["Plugin"] = ()
    # Until a teleport is confirmed, the client acts from where it believes that it is.
    teleporting: bool = False
    keys: int = 0  # the bits of the last player_input
    bodies: Bodies = field(default_factory=Bodies)

    def flag(self, rule: str, detail: str) -> None:
        if not self.teleporting:
            self.player.flag(self.level.ticks, rule, detail)

    def expel(self, rule: str, detail: str, reason_key: str) -> None:
        """Records a violation that vanilla answers with a kick."""
        self.player.flag(self.level.ticks, rule, detail)
        self.kick({"translate": reason_key})

    def text(self, component: Any) -> Any:
        return to_wire(component, self.features)

    def tell(self, line: str) -> None:
        """In chat, as a plugin does."""
        self.send("system_chat", {"content": self.text({"text": line}), "isActionBar": False})

    def reaches(self, pos: Pos, extra: float = 0) -> bool:
        """Vanilla's limit for touching a block, which is wider than a real client's."""
        eye = self.player.motion.eye
        if not self.features.reach_to_box:
            return math.dist(eye, centre(pos)) <= 6 + extra
        return gap(box_of(pos), eye) < REACH + 1 + extra

    def may_change(self, pos: Pos) -> bool:
        """A client cannot know of spawn protection, so being refused here is no violation."""
        allowed = self.level.terrain.border.square.holds(pos) and not self.level.protects(pos)
        return allowed and self.player.game_mode in ("survival", "creative")

    def barred(self, pos: Pos) -> bool:
        """True if a land claim forbids an act here. As a plugin does, it says so in chat."""
        if claimed := self.level.claimed(pos):
            self.tell("This land is claimed.")
        return claimed

    def change(self, pos: Pos, state: int) -> None:
        """Sets a block, as this player's doing."""
        terrain = self.level.terrain
        self.player.changes.append(BlockChange(pos, terrain.name(pos), terrain.blocks.name(state)))
        self.adjust(pos, state)

    def adjust(self, pos: Pos, state: int) -> None:
        """The same for a door that swings or a bush that is picked, which stays the block it is."""
        terrain, edits = self.level.terrain, self.player.edits
        if self.level is self.level.levels.home:
            edits[pos] = edits[pos][0] if pos in edits else terrain.get(*pos), state
        self.player.noises.append(pos)
        terrain.set(*pos, state)

    def warn_of_protection(self, pos: Pos) -> bool:
        """True if the block is protected and this version says so, above the hotbar."""
        if not (self.features.protection_notice and self.level.protects(pos)):
            return False
        notice = {"translate": "build.spawn_protection", "with": [", ".join(map(str, pos))]}
        self.send("system_chat", {"content": self.text(notice), "isActionBar": True})
        return True
