"""Learning a release unaided: its jar is fetched and run. This is asyncio code."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from loguru import logger

from aiplayer.releases import catalogue
from aiplayer.releases.catalogue import LearnedVersion
from aiplayer.releases.download import download, look_up
from aiplayer.releases.generator import protocol_in, run_generator
from aiplayer.releases.java import find_java
from aiplayer.releases.learning import learn, protocol_of
from aiplayer.releases.report import LearningError

WORK_FOLDER = "learning"
_PROGRESS_STEPS = 5
_LOCK_POLL_S = 0.2


async def fetch_release(
    name: str, protocol: int | None, manifest_url: str, data_dir: Path
) -> LearnedVersion:
    """Learn and store it, or raise LearningError. Nothing else is left behind."""
    usual, _ = protocol_of(name)
    before = catalogue.stored(data_dir).get(name)
    try:
        async with _work_folder(data_dir) as folder:
            now = catalogue.stored(data_dir).get(name)
            if isinstance(now, LearnedVersion) and now != before:
                return now  # by the process that this one has waited for
            jar = await _generate(name, manifest_url, folder)
            logger.info("Reading the data of {}.", name)
            number = protocol_in(jar) or protocol or usual
            version = await _in_thread(lambda: learn(folder, name, number))
            catalogue.store(version, data_dir)
    except OSError as error:
        raise LearningError(f"{error.filename or data_dir}: {error.strerror}.") from None
    return version


async def _generate(name: str, manifest_url: str, folder: Path) -> Path:
    release = await look_up(manifest_url, name)
    java = await asyncio.to_thread(find_java, release.java.major)  # or the download is for nothing
    jar, path = release.downloads.server, folder / "server.jar"
    logger.info("Downloading the server of {} ({:.1f} MB).", name, jar.size / 1e6)
    await download(jar, path, _progress(jar.size))
    logger.info("Its SHA-1 is right. Running its data generator with {}.", java)
    await run_generator(java, folder)
    return path


def _progress(size: int) -> Callable[[int], None]:
    told = 0

    def tell(done: int) -> None:
        nonlocal told
        if (step := done * _PROGRESS_STEPS // size) > told:
            told = step
            logger.info("  {:.0%}", done / size)

    return tell


async def _in_thread(work: Callable[[], LearnedVersion]) -> LearnedVersion:
    """Even if cancelled it waits for the thread, which holds files open that are to be deleted."""
    running = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        return await asyncio.shield(running)
    finally:
        await asyncio.gather(running, return_exceptions=True)


@asynccontextmanager
async def _work_folder(data_dir: Path) -> AsyncIterator[Path]:
    """Not in the system's temporary folder, which may be small. One process has it at a time."""
    folder, lock = data_dir.absolute() / WORK_FOLDER, FileLock(data_dir / "locks" / "learning.lock")
    if not _taken(lock):
        logger.info("Waiting for another aiplayer, which is learning a release.")
        while not _taken(lock):
            await asyncio.sleep(_LOCK_POLL_S)
    try:
        await asyncio.to_thread(shutil.rmtree, folder, True)  # left by a process that was killed
        folder.mkdir()
        yield folder
    finally:
        try:
            await asyncio.to_thread(shutil.rmtree, folder, True)
        finally:
            lock.release()


def _taken(lock: FileLock) -> bool:
    try:
        lock.acquire(timeout=0)
    except Timeout:
        return False
    return True
