"""What a capability brings, and all of them together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pkgutil import iter_modules, resolve_name
from typing import TYPE_CHECKING, Any

from aiplayer.jobs.job import Job
from aiplayer.jobs.texts import read_texts
from aiplayer.planning.resolver.source_index import SourceIndex, source_index
from aiplayer.planning.resolver.sources import Source
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.jobs.process import Process
    from aiplayer.skills.actor import Actor


@dataclass(frozen=True, slots=True)
class Capability:
    package: str  # its folder, which holds its texts.toml
    jobs: tuple[type[Job], ...] = ()  # that a plan, a program or an owner may ask for
    sub_jobs: tuple[type[Job], ...] = ()  # that other jobs await or an owner orders, but no plan
    # Reflexes and the like, as "module:Class". Each is made of the actor, in every world entered.
    processes: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()  # of items, for the resolver to plan with

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def texts(self) -> dict[str, Any]:
        return read_texts(self.package)


class Registry:
    """The parser, the guard, the prompt, the MCP tools and the reference pages all read this."""

    def __init__(self, *capabilities: Capability) -> None:
        self.capabilities = capabilities

    def __iter__(self) -> Iterator[Capability]:
        return iter(self.capabilities)

    @cached_property
    def jobs(self) -> dict[str, type[Job]]:
        """By action. What is not here, the bot cannot be told to do."""
        return _by_action([job for each in self for job in each.jobs])

    @cached_property
    def all_jobs(self) -> dict[str, type[Job]]:
        return _by_action([job for each in self for job in (*each.jobs, *each.sub_jobs)])

    def sources(self, data: GameData) -> SourceIndex:
        """What none of them offers or makes, the bot cannot get."""
        return source_index(data, tuple(source for each in self for source in each.sources))

    def examples(self, action: str, language: str) -> list[str]:
        """Orders that make this job. There are none for one that only plans ask for."""
        rules = (rule for each in self for rule in each.texts.get("orders", ()))
        own = (rule["examples"] for rule in rules if rule.get("job") == action)
        return [example for examples in own for example in examples.get(language, ())]

    def help(self, language: str) -> list[str]:
        return [each.texts["help"][language] for each in self if "help" in each.texts]

    def processes(self, actor: "Actor") -> list["Process"]:
        names = (f"{each.package}.{name}" for each in self for name in each.processes)
        return [resolve_name(name)(actor) for name in names]

    def load_skills(self) -> None:
        """Jobs import theirs on first use, which in the game would stall a tick."""
        for each in self:
            for module in iter_modules(import_module(each.package).__path__):
                import_module(f"{each.package}.{module.name}")


def _by_action(jobs: Sequence[type[Job]]) -> dict[str, type[Job]]:
    found: dict[str, type[Job]] = {}
    for job in jobs:
        action = job.model_fields["action"].default
        if found.setdefault(action, job) is not job:
            raise ValueError(f"two jobs are named {action}")
    return found
