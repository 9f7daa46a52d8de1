"""Saving a file that must never be found half written."""

import os
from functools import partial
from pathlib import Path
from uuid import uuid4


def replace_file(path: Path, content: bytes, mode: int = 0o666) -> None:
    """In one step, so that a crash or a full disk leaves the old file or the new.

    The file has its `mode` before anything is in it.
    """
    draft = path.with_suffix(f".{uuid4().hex}.tmp")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
