"""What a player does to mobs: blows and their judging, feeding, shearing and milking."""

import math
from typing import NamedTuple

from aiplayer.sandbox.body.health import Health
from aiplayer.sandbox.body.hunger import PER_BLOW
from aiplayer.sandbox.boxes import entry, gap, grown, overlap
from aiplayer.sandbox.hands.buckets import exchange
from aiplayer.sandbox.mobs.habitat import Visitor, towards
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer_world.gamedata import ItemType
from aiplayer_world.geometry import Box, Vec, direction
from aiplayer_world.inventory import Stack, sharpness_bonus
from aiplayer_world.sight import raycast

REACH = 3.0
SERVER_REACH = 6.0

_SLACK = 0.03  # Positions and angles are rounded on the wire.
_CHARGED = 0.9
_SPRINT_KNOCKBACK = 0.5
_IN_LOVE_STATUS = 18


class _Blow(NamedTuple):
    kind: str
    boxes: list[Box]
    eye: Vec
    look: Vec


class Combat:
    def __init__(self, seat: PlayerConnection, health: Health, visitor: Visitor) -> None:
        self._seat = seat
        self._player = seat.player
        self._level = seat.level
        self._mobs = seat.level.mobs
        self._health = health
        self._visitor = visitor
        self._charging_since = seat.level.ticks
        self._in_hand = self._weapon().name
        self._blows: list[_Blow] = []  # of this client tick, to be judged at its end
        self._unswung = False

    def tick(self) -> None:
        if (item := self._weapon().name) != self._in_hand:
            self._in_hand, self._charging_since = item, self._level.ticks

    def swing(self) -> None:
        """As in vanilla, a swing at nothing also spends the charge."""
        self._charging_since, self._unswung = self._level.ticks, False

    def client_tick(self) -> None:
        """A real client turns, strikes, swings, and only then reports the turn."""
        motion = self._player.motion
        for blow in self._blows:
            looks = blow.look, direction(motion.yaw, motion.pitch)
            if fault := self._fault(blow, looks):
                self._seat.flag(fault[0], f"hit a {blow.kind} {fault[1]}")
            if self._unswung and not self._seat.clock.swung:
                self._seat.flag("attack_swing", f"hit a {blow.kind} without a swing")
        self._blows.clear()

    def attack(self, target: int) -> None:
        level, player, motion = self._level, self._player, self._player.motion
        flying = self._mobs.projectiles
        if target == player.id or target in level.drops.items or target in flying:
            reason = "multiplayer.disconnect.invalid_entity_attacked"
            self._seat.expel("attack", "attacked itself, an arrow or a dropped item", reason)
        elif other := next((each for each in level.players if each.id == target), None):
            self._hit_player(other, self._spend_charge()[0])
        elif mob := self._within_reach(target):
            boxes = [grown(box, _SLACK, _SLACK) for box in mob.recent_boxes(level.ticks)]
            look = direction(motion.yaw, motion.pitch)
            self._blows.append(_Blow(mob.kind, boxes, motion.eye, look))
            self._unswung = True
            self._strike(mob)

    def interact(self, target: int) -> None:
        mob, held, rng = self._within_reach(target), self._weapon().name, self._mobs.habitat.rng
        if mob is None:
            return
        if self._mobs.breeding.feed(mob, held):
            self._player.backpack.take_held(1)
            if not mob.baby:
                hearts = {"entityId": mob.id, "entityStatus": _IN_LOVE_STATUS}
                self._seat.send("entity_status", hearts)
        elif mob.baby:
            return
        elif (mob.kind, held) == ("cow", "bucket"):
            exchange(self._seat, "milk_bucket")
        elif (mob.kind, held) == ("sheep", "shears") and not mob.sheared:
            mob.sheared = True
            mob.disturb()
            self._player.backpack.wear_held()
            for _ in range(rng.randint(1, 3)):
                self._mobs.shed(mob, Stack(f"{mob.colour}_wool", 1), height=1.0)

    def _weapon(self) -> ItemType:
        held = self._player.backpack.held
        return self._level.data.items.by_name[held.item if held else "air"]

    def _within_reach(self, target: int) -> Mob | None:
        """A mob that is dead, gone or teleported is no fault: the client may not know yet."""
        mob = self._mobs.present.get(target)
        if mob is None or not mob.alive:
            return None
        eye = self._player.motion.eye
        if gap(mob.box, eye) >= SERVER_REACH:
            teleported = mob.kind == "enderman" and any(
                gap(box, eye) < SERVER_REACH for box in mob.recent_boxes(self._level.ticks)
            )
            if not teleported:
                self._seat.flag("reach", f"touched a {mob.kind}, out of reach")
            return None
        return mob

    def _spend_charge(self) -> tuple[float, float]:
        """The damage of a blow dealt now, and how far it was charged."""
        player, motion, weapon = self._player, self._player.motion, self._weapon()
        self.tick()
        waited = self._level.ticks - self._charging_since
        charge = min((waited + 0.5) * weapon.attack_speed / 20, 1.0)
        self._charging_since = self._level.ticks
        standing = charge > _CHARGED and not player.sprinting
        critical = standing and self._health.fallen > 0 and not motion.on_ground
        might = 3 * player.levels.get("strength", 0) - 4 * player.levels.get("weakness", 0)
        amount = (
            max(0, weapon.attack_damage + might)
            * (0.2 + 0.8 * charge**2)
            * (1.5 if critical else 1)
        )
        return amount + sharpness_bonus(player.backpack.held) * charge, charge

    def _hit_player(self, other: Player, amount: float) -> None:
        here = self._player.motion
        self._player.note_blow_at(other)
        for prey in self._mobs.habitat.prey():
            if prey.player is other and gap(other.motion.box, here.eye) < SERVER_REACH:
                along = towards(here.position, other.motion.position)
                prey.struck(amount, "player", self._player, along)

    def _strike(self, mob: Mob) -> None:
        player, motion, weapon = self._player, self._player.motion, self._weapon()
        amount, charge = self._spend_charge()
        player.attacks.append(mob.kind)
        along = towards(motion.position, mob.position)
        if not self._mobs.hurt(mob, amount, "player", self._visitor, along):
            return
        kind = weapon.tool.kind if weapon.tool else None
        if charge > _CHARGED and player.sprinting:
            ahead = direction(motion.yaw, 0)
            self._mobs.knock(mob, ahead, _SPRINT_KNOCKBACK)
        elif charge > _CHARGED and motion.on_ground and kind == "sword":
            self._sweep(mob)
        if kind not in (None, "shears"):
            player.backpack.wear_held(1 if kind == "sword" else 2)
        player.hunger.exhaust(PER_BLOW)

    def _sweep(self, target: Mob) -> None:
        motion, around = self._player.motion, grown(target.box, 1, 0.25)
        for mob in list(self._mobs.awake.values()):
            near = math.dist(mob.position, motion.position) < 3
            if mob is not target and mob.alive and near and overlap(around, mob.box):
                self._player.attacks.append(mob.kind)
                self._mobs.hurt(mob, 1, "player", self._visitor, direction(motion.yaw, 0))
        for other in self._level.players:
            near = math.dist(other.motion.position, motion.position) < 3
            swept = near and other.present and overlap(around, other.motion.box)
            if swept and other is not self._player:
                self._hit_player(other, 1)

    def _fault(self, blow: _Blow, looks: tuple[Vec, Vec]) -> tuple[str, str] | None:
        """The rule broken, unless the crosshair was on the mob at some place that it had lately."""
        eye = blow.eye
        if all(gap(box, eye) > REACH for box in blow.boxes):
            return "attack_reach", f"from more than {REACH:g} blocks"
        aims = [(min(entry(box, eye, look) for box in blow.boxes), look) for look in looks]
        aims = [(away, look) for away, look in aims if away < math.inf]
        if not aims:
            return "attack_facing", "while looking elsewhere"
        if min(aims)[0] > REACH:
            return "attack_reach", f"at a spot more than {REACH:g} blocks away"
        terrain, unseen = self._level.terrain, self._seat.unseen
        changes = unseen.within(grown(self._player.motion.box, REACH, REACH))
        clear = unseen.in_each_world(
            changes, lambda: any(not raycast(terrain, eye, look, away) for away, look in aims)
        )
        return None if any(clear) else ("attack_sight", "through a block")
