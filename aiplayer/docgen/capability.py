"""A capability's page, from the registry."""

from importlib import import_module
from inspect import getdoc

from aiplayer.docgen.markdown import code, parameters, table
from aiplayer.jobs.job import Job
from aiplayer.jobs.registry import Capability


def text(capability: Capability) -> str:
    summary = getdoc(import_module(capability.package))
    jobs = table(("Action", "Job", "Parameters", "What it does"), map(_row, capability.jobs))
    return f"# {capability.name.capitalize()}\n\n{summary}\n\n{jobs}"


def _row(job: type[Job]) -> tuple[str, ...]:
    schema = job.model_json_schema()
    action = schema["properties"].pop("action")["default"]
    return code(action), code(job.kind), parameters(schema), schema["description"]
