"""fetch_emscripten.py FOLDER VERSION: installs Emscripten, with its Clang and Node.js, from conda-forge."""

import asyncio
import sys
import tempfile
from pathlib import Path

import rattler


async def install(folder: Path, version: str) -> None:
    records = await rattler.solve(
        ["conda-forge"], [f"emscripten=={version}"], virtual_packages=rattler.VirtualPackage.detect()
    )
    with tempfile.TemporaryDirectory(dir=folder.parent) as downloads:
        await rattler.install(records, target_prefix=folder, cache_dir=Path(downloads), show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]).absolute(), sys.argv[2]))
