import sys
from pathlib import Path

from aiplayer.docgen import write

if __name__ == "__main__":
    reference = Path(__file__).parents[2] / "docs" / "reference"
    if not reference.is_dir():
        sys.exit(f"{reference} is not there. Run this in a checkout.")
    write(reference)
