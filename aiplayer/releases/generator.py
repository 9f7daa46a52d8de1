"""Running the data generator that is part of the game's server jar. This is asyncio code."""

import asyncio
import json
import subprocess
import zipfile
from contextlib import suppress
from pathlib import Path

from aiplayer.lines import one_line
from aiplayer.releases.advice import GENERATOR_ARGUMENTS
from aiplayer.releases.catalogue import ZIP_DAMAGE, member
from aiplayer.releases.report import LearningError

DEADLINE_S = 900
_POLL_S = 0.05
_LAST_BYTES = 8192


async def run_generator(java: Path, folder: Path) -> None:
    """In the folder that holds `server.jar`. Cancelling ends the process."""
    log = folder / "generator.log"
    # Polled, as the selector loop has no subprocesses on Windows.
    with (
        log.open("wb") as out,
        subprocess.Popen(
            [java, *GENERATOR_ARGUMENTS],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        try:
            async with asyncio.timeout(DEADLINE_S):
                while process.poll() is None:
                    await asyncio.sleep(_POLL_S)
        except TimeoutError:
            raise LearningError(f"The data generator was not done after {DEADLINE_S} s.") from None
        finally:
            process.kill()
    if process.returncode:
        raise LearningError(
            f"The data generator ended with status {process.returncode}: {_complaint(log)}."
        )


def protocol_in(jar: Path) -> int | None:
    """The number that the jar states, which the generator does not write out."""
    with suppress(*ZIP_DAMAGE), zipfile.ZipFile(jar) as archive:
        match json.loads(member(archive, "version.json")):
            case {"protocol_version": int(number)}:
                return number
    return None


def _complaint(log: Path) -> str:
    """The last line that is no part of a stack trace."""
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LAST_BYTES))
        lines = file.read().decode(errors="replace").splitlines()
    said = [line for line in lines if line.strip() and not line[0].isspace()]
    return one_line(said[-1])[:200].rstrip(".") if said else "it said nothing"
