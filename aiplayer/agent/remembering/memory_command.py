"""The `memory` whisper: listing, correcting and deleting what the bot remembers."""

from collections import Counter
from dataclasses import replace

from loguru import logger

from aiplayer.agent.agent import Agent
from aiplayer.agent.remembering.experience import MOST_KEPT
from aiplayer.agent.remembering.keeper import Keeper
from aiplayer.agent.task import Task
from aiplayer.agent.wording.voice import Voice
from aiplayer.memory.discretion import Discretion
from aiplayer.memory.editing import brief, corrected
from aiplayer.memory.store import Entry, MemoryFault, learned_scope, owner_scope
from aiplayer.planning.intent import Intent
from aiplayer.skills.failure import Failure, Reason

_LISTED = 12
_VALUE_LENGTH = 60
_BOOKKEEPING = ("grant", "transfer", "load")


class Recollection:
    """An owner has a say over this world's entries and their own, but not over another owner's."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    def answer(self, agent: Agent, task: Task, intent: Intent) -> str:
        voice = agent.voice(task)
        self._keeper.save()
        try:
            entries = self._entries(agent, task)
            match (intent.words or "").split(maxsplit=2):
                case ["forget", *name] if name:
                    return self._forget(voice, _named(entries, " ".join(name)))
                case ["set", name, value]:
                    return self._correct(voice, _one_named(entries, name), value)
                case [] | ["list"]:
                    return _list(voice, entries)
                case words:
                    return _list(voice, _named(entries, " ".join(words).removeprefix("list ")))
        except MemoryFault as fault:
            logger.warning("{}", fault)
            raise Failure(Reason.MEMORY) from None

    def _entries(self, agent: Agent, task: Task) -> list[Entry]:
        keeper, world = self._keeper, self._keeper.entries()
        owners = {name.casefold() for name in agent.owners_behind(task)}
        grants = {entry.key: entry.value for entry in world if entry.kind == "grant"}

        def is_theirs(entry: Entry) -> bool:
            if entry.kind in _BOOKKEEPING or keeper.is_anothers(entry):
                return False
            if entry.kind == "order":
                return not entry.value.sender or entry.value.sender.casefold() in owners
            given_by = grants.get(f"{entry.kind} {entry.key}")
            return not given_by or not owners.isdisjoint(given_by)

        # An older release kept any number of reviews, and reading them all would stall the tick.
        memory, scope = keeper.memory, learned_scope(keeper.scope or "")
        learned = (
            e for kind in memory.counts(scope) for e in memory.newest(scope, kind, MOST_KEPT)
        )
        return [*learned, *memory.entries(owner_scope(task.sender)), *filter(is_theirs, world)]

    def _forget(self, voice: Voice, entries: list[Entry]) -> str:
        self._keeper.memory.write({}, [entry.address for entry in entries])
        self._keeper.reload()
        return voice.say("forgotten", entries=_briefs(voice, entries))

    def _correct(self, voice: Voice, entry: Entry, text: str) -> str:
        try:
            value = corrected(entry, text)
        except ValueError as error:
            raise Failure(Reason.BAD_VALUE, number=entry.id, why=error) from None
        self._keeper.memory.write({entry.address: value})
        self._keeper.reload()
        return voice.say("corrected", entries=_briefs(voice, [entry._replace(value=value)]))


def discreet(intent: Intent, discretion: Discretion) -> Intent:
    """Words that the memory would keep as they are lose their secrets first."""
    if intent.words and intent.intent in ("name_place", "memory"):
        return replace(intent, words=discretion.text(intent.words))
    return intent


def _named(entries: list[Entry], name: str) -> list[Entry]:
    """By number, by a place's name, or all of one kind."""
    for matches in (
        lambda entry: str(entry.id) == name.lstrip("#"),
        lambda entry: entry.kind == "place" and entry.key == name,
        lambda entry: name in (entry.kind, f"{entry.kind}s"),
    ):
        if found := list(filter(matches, entries)):
            return found
    raise Failure(Reason.NOT_REMEMBERED, name=name)


def _one_named(entries: list[Entry], name: str) -> Entry:
    entry, *others = _named(entries, name)
    if others:
        raise Failure(Reason.WHICH_ENTRY, name=name)
    return entry


def _list(voice: Voice, entries: list[Entry]) -> str:
    if not entries:
        return voice.say("memory_empty")
    kinds = Counter(entry.kind for entry in entries)
    if len(entries) > _LISTED and len(kinds) > 1:
        return voice.say(
            "memory_kinds", kinds=", ".join(f"{kind} {n}" for kind, n in kinds.items())
        )
    return voice.say("memory", entries=_briefs(voice, entries))


def _briefs(voice: Voice, entries: list[Entry]) -> str:
    lines = [brief(entry, _VALUE_LENGTH) for entry in entries[-_LISTED:]]
    if older := len(entries) - len(lines):
        lines.append(voice.say("older_entries", count=older))
    return voice.sequence(lines)
