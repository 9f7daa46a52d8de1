"""`python -m aiplayer.datagen`: rewrites the bundled game data and packet schemas."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from platformdirs import user_cache_path

from aiplayer.datagen.bundle import compile_bundle
from aiplayer.datagen.schemas import write_schemas
from aiplayer.datagen.sources import RELEASES, SourceError, Sources

_CHECKOUT = Path(__file__).parents[2]
_CACHE = user_cache_path("aiplayer") / "datagen"


def main(
    cache: Annotated[Path, typer.Option(help="Where the packages are kept.")] = _CACHE,
    out: Annotated[Path, typer.Option(help="The checkout to write into.")] = _CHECKOUT,
) -> None:
    """Compiles the data from pinned packages. Fetching them needs npm and Maven."""
    try:
        with TemporaryDirectory() as scratch:
            _write(Sources(cache, Path(scratch)), out)
    except (SourceError, OSError) as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(1) from None


def _write(sources: Sources, out: Path) -> None:
    # Nothing is written until all has compiled, so a failure leaves the old bundle whole.
    bundles = {release: compile_bundle(sources, release) for release in RELEASES}
    write_schemas(sources, out / "protocol" / "aiplayer_protocol" / "data")
    folder = out / "world" / "aiplayer_world" / "gamedata" / "bundle"
    folder.mkdir(parents=True, exist_ok=True)
    for release, packed in bundles.items():
        (folder / f"{release.protocol}.json.xz").write_bytes(packed)
        typer.echo(f"{release.name:8} {len(packed):7,} bytes")


if __name__ == "__main__":
    typer.run(main)
