"""What makes the command's process start quickly and stay small.

These choices hold for the whole process, so the Python API, which is a guest in one, makes none.
"""

import gc
import os
import sys

_USUAL_THRESHOLDS = gc.get_threshold()
_LOADING_THRESHOLD = 500_000  # more objects than the imports make


def begin_loading() -> None:
    """Call before numpy or Twisted's networking is imported."""
    # numpy would start a thread for each core, for linear algebra that we never do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Twisted loads pyOpenSSL if it finds it, and quarry installs it. Our only TLS is httpx's.
    sys.modules.setdefault("OpenSSL", None)  # type: ignore[arg-type]
    # Imports leave next to no garbage, and searching them for it takes a tenth of the start.
    gc.set_threshold(_LOADING_THRESHOLD)


def end_loading() -> None:
    gc.freeze()  # What is loaded by now stays, and walking it again would hold up a tick.
    gc.set_threshold(*_USUAL_THRESHOLDS)
