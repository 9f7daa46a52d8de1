"""Real commands in processes of their own, watched while the reactor goes on."""

import re
import subprocess
import sys
import threading

from twisted.internet.task import deferLater

from aiplayer.bridge import install_reactor
from tests.support.commands import clean_environment

PATIENCE_S = 90


async def until(condition, seconds=PATIENCE_S):
    """The condition's first true value. TimeoutError if it has none in time."""
    reactor = install_reactor()
    deadline = reactor.seconds() + seconds
    while not (value := condition()):
        if reactor.seconds() > deadline:
            raise TimeoutError(f"nothing came of {seconds} s of waiting")
        await deferLater(reactor, 0.05)
    return value


class Process:
    """`out` and `err` gather its lines. It is killed on leaving the `with`, if it still runs."""

    def __init__(self, *command, on_line=lambda line: None, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._process = subprocess.Popen(
            [str(word) for word in command], encoding="utf-8", **{**pipes, **options}
        )
        self._on_line, self.pid = on_line, self._process.pid
        self.out, self.err = [], []
        streams = (self._process.stdout, self.out), (self._process.stderr, self.err)
        self._readers = [threading.Thread(target=self._read, args=each) for each in streams]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        self.end_input()

    @property
    def running(self):
        """True until it has ended and its last line has been read."""
        return self._process.poll() is None or any(reader.is_alive() for reader in self._readers)

    def type(self, line):
        print(line, file=self._process.stdin, flush=True)

    def end_input(self):
        if self._process.stdin:
            self._process.stdin.close()

    def signal(self, number):
        self._process.send_signal(number)

    async def says(self, pattern, seconds=PATIENCE_S):
        """The first match in what it has printed or will print."""

        def match():
            return re.search(pattern, "\n".join(self.out + self.err), re.MULTILINE)

        await until(lambda: match() or not self.running, seconds)
        if found := match():
            return found
        raise ChildProcessError("\n".join([f"It ended without saying {pattern!r}:", *self.err]))

    async def status(self, seconds=PATIENCE_S):
        await until(lambda: not self.running, seconds)
        return self._process.returncode

    def _read(self, stream, lines):
        with stream:
            for line in stream:
                lines.append(line.rstrip("\n"))
                self._on_line(lines[-1])


def aiplayer(*arguments, folder, environment=None, **options):
    """The `aiplayer` command, kept from this machine's settings and saved login."""
    command = sys.executable, "-m", "aiplayer", *arguments, "--data-dir", folder
    variables = {**clean_environment(), "PYTHONUTF8": "1", **(environment or {})}
    return Process(*command, cwd=folder, env=variables, **options)
