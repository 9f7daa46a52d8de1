"""A capability's page, from the registry."""

from collections.abc import Iterator
from importlib import import_module
from inspect import getdoc

from aiplayer.capabilities import REGISTRY
from aiplayer.docgen.markdown import code, parameters, table
from aiplayer.jobs.job import Job
from aiplayer.jobs.registry import Capability
from aiplayer.planning.parser.rules import LANGUAGES


def text(capability: Capability) -> str:
    summary = getdoc(import_module(capability.package))
    jobs = table(("Action", "Job", "Parameters", "What it does"), map(_row, capability.jobs))
    orders = table(("Job", "Say", "In Chinese"), _orders(capability))
    return f"# {capability.name.capitalize()}\n\n{summary}\n\n{orders}\n{jobs}"


def _orders(capability: Capability) -> Iterator[tuple[str, ...]]:
    for job in (*capability.jobs, *capability.sub_jobs):
        action = job.model_fields["action"].default
        said = [REGISTRY.examples(action, language) for language in LANGUAGES]
        if any(said):
            yield code(job.kind), *(", ".join(map(code, examples)) for examples in said)


def _row(job: type[Job]) -> tuple[str, ...]:
    schema = job.model_json_schema()
    action = schema["properties"].pop("action")["default"]
    return code(action), code(job.kind), parameters(schema), schema["description"]
