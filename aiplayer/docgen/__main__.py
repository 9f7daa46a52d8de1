import sys
from pathlib import Path

from aiplayer.docgen import write

if __name__ == "__main__":
    docs = Path(__file__).parents[2] / "docs"
    if not (docs / "reference").is_dir():
        sys.exit(f"There is no manual in {docs}. Run this in a checkout.")
    write(docs)
