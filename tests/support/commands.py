"""Running the `aiplayer` command to its end."""

import os
import subprocess
import sys


def clean_environment():
    """This process's, without the machine's own settings and keys."""
    ours = ("AIPLAYER_", "DEEPSEEK_", "RCON_")
    return {key: value for key, value in os.environ.items() if not key.startswith(ours)}


def run(folder, *arguments, typed=b"", encoding="utf-8", **environment):
    result = subprocess.run(
        [sys.executable, "-m", "aiplayer", *map(str, arguments), "--data-dir", folder],
        cwd=folder,
        env={**clean_environment(), "PYTHONIOENCODING": encoding, **environment},
        input=typed,
        capture_output=True,
        timeout=600,
    )
    result.stdout, result.stderr = result.stdout.decode(encoding), result.stderr.decode(encoding)
    return result


def assert_refused(result, words, status=2):
    (line,) = result.stderr.splitlines()
    assert words in line
    assert (result.returncode, result.stdout) == (status, "")
