"""The sandbox as its users see it: connections, ticks, scenario controls and the report."""

from collections.abc import Callable, Mapping, Sequence

from aiplayer.releases import game_data
from aiplayer.sandbox.body.hunger import MAX_FOOD
from aiplayer.sandbox.items.backpack import stacks_of
from aiplayer.sandbox.land.source import Land
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.levels import Levels
from aiplayer.sandbox.mobs.birth import Birth
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.owner import Owner
from aiplayer.sandbox.play import Play
from aiplayer.sandbox.player import MAX_HEALTH, BlockChange, Player, Report
from aiplayer.sandbox.plugins.plugin import Plugin
from aiplayer.sandbox.portals.travel import Traveller
from aiplayer.sandbox.session import Session
from aiplayer.sandbox.settings import Settings
from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.versions import Version, by_name
from aiplayer_world.geometry import Pos, Vec
from aiplayer_world.state import DAY_TICKS

SPOKEN = ("1.20.1", "1.21.4", "26.1")
TICKS_PER_SECOND = 20


def check_version(version: Version) -> None:
    if version.name not in SPOKEN and version.number < by_name(SPOKEN[-1]).number:
        spoken = f"{', '.join(SPOKEN)} and later"
        raise UnsupportedVersion(f"the sandbox speaks {spoken}, not {version.name}")


class Sandbox:
    """A Minecraft server that keeps score. It moves on only when `tick` is called.

    `level` and `terrain` are those of `land`, and so is a place that is given with no dimension.
    """

    def __init__(
        self,
        version: Version,
        land: Land,
        *,
        other_lands: Sequence[Land] = (),
        spawn: tuple[int, int] | None = None,
        seed: int = 0,
        view_distance: int = 8,
        owner: str | None = "Owner",
        plugins: Sequence[Plugin] = (),
        give: Mapping[str, int] = {},
        difficulty: str = "peaceful",
        time: str = "day",
        game_mode: str = "survival",
        spawn_protection: int = 0,
        anti_xray: int = 0,
        animals: bool = True,
        monsters: bool = True,
        strict: bool = True,
    ) -> None:
        check_version(version)
        settings = Settings(
            seed,
            view_distance,
            dict(give),
            difficulty,
            time,
            game_mode,
            spawn_protection,
            anti_xray,
            animals,
            monsters,
            strict,
        )
        self.version = version
        self.levels = Levels(game_data(version), settings, land, spawn or land.spawn(), other_lands)
        self.level = self.levels.home
        self.terrain = self.level.terrain
        self._plugins = plugins
        self._players: dict[str, Player] = {}
        self._sessions: dict[str, Session] = {}
        self._travellers: dict[Player, Traveller] = {}
        self._owner = Owner(self.level, owner) if owner else None
        if self._owner:
            self.level.online[self._owner.name.lower()] = self._owner
        # A gift that cannot be made is refused now, not when someone joins.
        self._hand(Player(self.level.data, "", 0, self.level.spawn), give)

    @property
    def ticks(self) -> int:
        return self.level.ticks

    @property
    def owner(self) -> Owner:
        if self._owner is None:
            raise LookupError("this sandbox has no scripted owner")
        return self._owner

    def accept(self, seconds: Callable[[], float] | None = None) -> Session:
        """The server's end of one new connection.

        For TCP, pass a clock: a client's pace is then not misjudged when the sandbox falls behind.
        """

        def now() -> float:
            return seconds() * TICKS_PER_SECOND if seconds else self.ticks

        return Session(self.version, self.level, self._admit, now, self._plugins)

    def tick(self) -> None:
        self.levels.tick()
        if self._owner:
            self._owner.tick()
        for player in list(self.levels.online.values()):
            self._use_portals(player)
        for session in self._sessions.values():
            if session.play:
                session.play.tick()
        for plugin in self._plugins:
            plugin.tick()

    def report(self, player_name: str) -> Report:
        player = self.player(player_name)
        return Report(
            inventory=dict(player.backpack.counts()),
            delivered=self._owner.holds() if self._owner else {},
            deaths=player.deaths,
            violations=list(player.violations),
            commands=list(player.commands),
            corrections=player.corrections,
            damage=player.damage,
            position=player.motion.position,
            attacks=list(player.attacks),
            dimension=player.dimension,
        )

    def player(self, name: str) -> Player:
        if name.lower() not in self._players:
            raise LookupError(f"{name} has never joined the sandbox")
        return self._players[name.lower()]

    def enrol(self, name: str) -> Player:
        """That player, who is made ready to join if they never have."""
        level, key = self.level, name.lower()
        if key not in self._players:
            player = Player(level.data, name, level.new_entity_id(), level.spawn, level.dimension)
            player.game_mode, player.backpack.luck = level.settings.game_mode, level.rng
            self._hand(player, level.settings.give)
            self._players[key] = player
        return self._players[key]

    def has_shown_all(self, player_name: str) -> bool:
        """Whether the player stands where it was put, and has been sent the land in view."""
        play = self._playing(player_name)
        return play is not None and play.view.complete and not play.seat.teleporting

    def give(self, player_name: str, items: Mapping[str, int]) -> None:
        self._hand(self.player(player_name), items)

    def changes(self, player_name: str) -> list[BlockChange]:
        """Each block that the player has broken, placed, worked or trampled, in order."""
        return list(self.player(player_name).changes)

    def stock(self, pos: Pos, items: Mapping[str, int], dimension: str | None = None) -> None:
        """Adds to a chest or barrel; or to a furnace, as input, else fuel, else result."""
        self._loaded(pos, dimension).containers.stock(pos, stacks_of(self.level.data, items))

    def contents(self, pos: Pos, dimension: str | None = None) -> dict[str, int]:
        """What a barrel, furnace or campfire holds, or both halves of a chest."""
        return self._loaded(pos, dimension).containers.contents(pos)

    def claim(self, low: Pos, high: Pos) -> None:
        """Guards the blocks from one corner to the other, as a land-claim plugin does."""
        self.level.claims.append((low, high))

    @property
    def time_of_day(self) -> int:
        return self.level.daytime.ticks % DAY_TICKS

    def set_time(self, ticks: int) -> None:
        self.level.daytime.set(ticks)

    def summon(
        self,
        kind: str,
        position: Vec,
        *,
        name: str | None = None,
        tame: bool = False,
        baby: bool = False,
        colour: str = "white",
        size: int = 1,
        dimension: str | None = None,
    ) -> Mob:
        return self._loaded(position, dimension).mobs.summon(
            Birth(kind, position, baby, colour, size), name, tame
        )

    def mobs(self) -> list[Mob]:
        """Those in the loaded chunks of every level. A dead one stays for a second."""
        return [mob for level in self.levels for mob in level.mobs.present.values()]

    def set_vitals(
        self,
        player_name: str,
        *,
        health: float | None = None,
        food: int | None = None,
        saturation: float | None = None,
    ) -> None:
        """What is not given stays, except that saturation is never above food."""
        player = self.player(player_name)
        health = player.health if health is None else health
        food = player.hunger.food if food is None else food
        saturation = player.hunger.saturation if saturation is None else saturation
        if not (0 < health <= MAX_HEALTH and 0 <= food <= MAX_FOOD and saturation >= 0):
            raise ValueError("health must be above 0, food 0 or more, and neither above 20")
        player.health, player.hunger.food = health, food
        player.hunger.saturation = min(saturation, food)

    def teleport(self, player_name: str, position: Vec, dimension: str | None = None) -> None:
        """With no dimension, within the player's own. One who is away will join there."""
        if self._owner and player_name.lower() == self._owner.name.lower():
            self._owner.move_to(position, dimension)
            return
        player, play = self.player(player_name), self._playing(player_name)
        level = self.levels[dimension or player.dimension]
        if play is None:
            player.dimension = level.dimension
            player.motion.x, player.motion.y, player.motion.z = position
        elif level is play.seat.level:
            play.teleport(position)
        elif player.alive and not player.in_credits:  # Otherwise a respawn is due first.
            play.travel(level, position)

    def kill(self, player_name: str) -> None:
        play = self._play(player_name)
        if play.seat.player.alive:
            play.health.die("genericKill")

    def kick(self, player_name: str, reason: str = "Kicked by an operator") -> None:
        self._play(player_name).seat.kick({"text": reason})

    def _use_portals(self, player: Player) -> None:
        if player not in self._travellers:
            self._travellers[player] = Traveller(player)
        if trip := self._travellers[player].tick(self.levels[player.dimension]):
            player.motion.yaw = trip.yaw
            if isinstance(player, Owner):
                player.move_to(trip.position or trip.level.spawn, trip.level.dimension)
            else:
                self._play(player.name).take_portal(trip)

    def _loaded(self, point: Vec, dimension: str | None) -> Level:
        level = self.levels[dimension] if dimension else self.level
        level.load_around(point)
        return level

    def _playing(self, name: str) -> Play | None:
        session = self._sessions.get(name.lower())
        return session.play if session else None

    def _play(self, name: str) -> Play:
        if (play := self._playing(name)) is None:
            raise LookupError(f"{name} is not in the sandbox")
        return play

    def _admit(self, session: Session, name: str) -> Player:
        key = name.lower()
        if self._sessions.get(key, session) is not session:
            self._sessions[key].kick({"translate": "multiplayer.disconnect.duplicate_login"})
        self._sessions[key] = session
        player = self.level.online[key] = self.enrol(name)
        return player

    def _hand(self, player: Player, items: Mapping[str, int]) -> None:
        for stack in stacks_of(self.level.data, items):
            if player.backpack.add(stack):
                raise ValueError(f"{items[stack.item]} {stack.item} do not fit in the inventory")
