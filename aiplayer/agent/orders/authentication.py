"""Whether a player who bears an owner's name is that owner: by UUID, and by the passphrase."""

from collections import defaultdict, deque
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from uuid import UUID

from loguru import logger

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.agent.orders.identities import Identities
from aiplayer.agent.replies.formatter import Replies
from aiplayer.client.accounts import offline
from aiplayer.client.client import Client
from aiplayer.client.events import Whisper
from aiplayer.memory.scopes import owner_scope
from aiplayer.memory.store import EntryKey, Memory, MemoryFault
from aiplayer.planning.parser.words.text import language_of
from aiplayer_world.ticks import MINUTE

_log = logger.bind(category="player")
_GUESSES_A_MINUTE = 10
_MOST_WARNINGS = 20
_NPC, _NAME_BASED, _RANDOM = 2, 3, 4  # versions of a UUID


class _Standing(Enum):
    OWNER = auto()
    LOCKED = auto()  # until they give the passphrase
    IMPOSTOR = auto()


class Authentication:
    """With `asks`, an owner whose name proves nothing gives the passphrase once in each login."""

    def __init__(self, agent: Agent, memory: Memory, *, asks: bool) -> None:
        self._agent, self._memory, self._asks = agent, memory, asks
        self._identities = Identities(memory)
        # Of the present logins, by the name as the server spells it.
        self._proved: set[str] = set()
        self._asked_at: dict[str, int] = {}
        self._doubted: list[tuple[str, UUID, _Standing]] = []
        self._guesses: dict[str, deque[int]] = defaultdict(partial(deque, maxlen=_GUESSES_A_MINUTE))
        self._warned: set[tuple[str, UUID | None]] = set()
        agent.owners.admit = self._admit
        agent.owners.on_paired.append(self._paired)
        agent.on_attach.append(self._attach)
        agent.on_event.append(self._heard)

    @property
    def _client(self) -> Client:
        assert self._agent.client is not None
        return self._agent.client

    def _attach(self, client: Client) -> None:
        """An owner may have been replaced while the bot was away."""
        self._proved, self._asked_at, self._doubted = set(), {}, []
        client.events.tab_list.append(self._came_or_left)

    def _came_or_left(self, names: set[str]) -> None:
        if any(map(self._agent.owners.spelling_of, names)):
            self._proved -= names
            self._asked_at = {name: at for name, at in self._asked_at.items() if name not in names}
            self._review()

    def _heard(self, event: AgentEvent) -> None:
        if event.kind in ("queued", "finished") and self._doubted:
            self._withhold()

    def _paired(self, name: str) -> None:
        self._prove(name, self._listed(name))

    def _admit(self, whisper: Whisper, order: str) -> str | None:
        name, agent = whisper.sender, self._agent
        uuid = whisper.uuid or self._listed(name)
        self._review()
        standing = self._standing(name, uuid)
        if standing is _Standing.IMPOSTOR:
            self._warn_of(name, uuid)
            return None
        if standing is _Standing.LOCKED:
            # A plugin's whisper has come this far only with the passphrase.
            rest = order if whisper.plugin else self._guess(name, whisper.text)
            if rest is None:
                self._ask(name, "passphrase_first", whisper.text)
                return None
            self._prove(name, uuid)
            order = rest
        if agent.owners.beside_passphrase(whisper.text) != "":
            return order
        agent.say(name, self._replies(name, whisper.text).say("passphrase_right"))
        return None

    def _guess(self, name: str, text: str) -> str | None:
        """The rest of the line, if it gives the passphrase. Logging in again buys no guesses."""
        wrong, now = self._guesses[name.casefold()], self._agent.ticks
        if len(wrong) == _GUESSES_A_MINUTE and now < wrong[0] + MINUTE:
            return None
        rest = self._agent.owners.beside_passphrase(text)
        if rest is None:
            wrong.append(now)
        return rest

    def _prove(self, name: str, uuid: UUID | None) -> None:
        self._proved.add(name)
        if uuid and (owner := self._agent.owners.spelling_of(name)):
            self._identities.bind(self._client, owner, uuid)
        self._review()

    def _review(self) -> None:
        """Goods and replies go by name, so the client must know whose name is not to be trusted."""
        client, owners = self._client, self._agent.owners
        namesakes = [(n, uuid) for uuid, n in client.players.items() if owners.spelling_of(n)]
        namesakes.sort(key=lambda each: each[0] not in owners.names)  # the exact spelling first
        standings = ((name, uuid, self._standing(name, uuid)) for name, uuid in namesakes)
        self._doubted = [each for each in standings if each[2] is not _Standing.OWNER]
        self._withhold()

    def _withhold(self) -> None:
        """What an owner has ordered waits for the passphrase. The terminal's orders need none."""
        senders = {task.sender for task in self._agent.tasks}
        awaited = {sender.casefold() for sender in senders if sender}
        unproven = []
        for name, uuid, standing in self._doubted:
            waits = standing is _Standing.LOCKED and name.casefold() in awaited
            if waits or standing is _Standing.IMPOSTOR or self._is_misspelt(name):
                unproven.append(uuid)
            if waits and name not in self._asked_at:
                self._ask(name, "passphrase_wanted")
                self._asked_at[name] -= MINUTE  # their next order is not to meet silence
        self._client.distrust(unproven, muted=[uuid for _, uuid, _ in self._doubted])

    def _standing(self, name: str, uuid: UUID | None) -> _Standing:
        """Binds an owner who is seen for the first time, unless there is a passphrase to come."""
        client, owner = self._client, self._agent.owners.spelling_of(name) or name
        bound, by_name = self._identities.of(client, owner), offline(name).uuid
        unchecked = not client.online_mode or uuid == by_name
        if uuid is None and bound and bound.version == _NAME_BASED:
            uuid = by_name
        if uuid and (uuid.version == _NPC or (bound and uuid != bound)):
            return _Standing.IMPOSTOR
        if self._asks and unchecked:
            return _Standing.OWNER if name in self._proved else _Standing.LOCKED
        if uuid is None or bound is None:
            if unchecked and self._is_misspelt(name) and not _of_an_account(uuid):
                return _Standing.IMPOSTOR
            if uuid:
                self._identities.bind(client, owner, uuid)
        return _Standing.OWNER

    def _is_misspelt(self, name: str) -> bool:
        """Offline, "alice" is not "Alice". A name set all in one case shows no spelling."""
        owner = self._agent.owners.spelling_of(name) or name
        return owner != name and owner not in (owner.lower(), owner.upper())

    def _listed(self, name: str) -> UUID | None:
        """For a whisper that carries only a name."""
        listed = (uuid for uuid, each in self._client.players.items() if each == name)
        return next((uuid for uuid in listed if uuid.version != _NPC), None)

    def _ask(self, name: str, saying: str, heard: str = "") -> None:
        agent = self._agent
        if agent.ticks >= self._asked_at.get(name, -MINUTE) + MINUTE:
            self._asked_at[name] = agent.ticks
            text = self._replies(name, heard).say(saying)
            _log.info("Asked {} for the passphrase.", name)
            self._client.body.whisper(name, text, confidential=False)
            agent.announce("said", None, text=text, player=name)

    def _replies(self, name: str, heard: str) -> Replies:
        language = language_of(self._agent.owners.without_passphrase(heard))
        with suppress(MemoryFault):
            if language == "en":
                language = self._memory.get(EntryKey(owner_scope(name), "language", "")) or "en"
        return self._agent.replies_in(language)

    def _warn_of(self, name: str, uuid: UUID | None) -> None:
        if (name, uuid) in self._warned or len(self._warned) >= _MOST_WARNINGS:
            return
        self._warned.add((name, uuid))
        owner = self._agent.owners.spelling_of(name) or name
        if uuid and (number := self._identities.number(self._client, owner)):
            remedy = f"run: aiplayer memory set {number} {uuid}"
        else:
            remedy = f"join with --owner {name}"
        _log.warning(
            "Ignored a whisper from {}: on this server, that is another player than the owner {}."
            " To obey them instead, {}",
            name,
            owner,
            remedy,
        )


def _of_an_account(uuid: UUID | None) -> bool:
    """Mojang's, as a proxy forwards it or a world on the LAN finds it, or Floodgate's of Xbox."""
    return uuid is not None and (uuid.version == _RANDOM or uuid.int >> 64 == 0)
