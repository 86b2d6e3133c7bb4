"""fetch_toolkit.py FOLDER [DRIVER_CUDA_VERSION]: installs nvcc and the CUDA runtime from conda-forge."""

import asyncio
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler

Version = tuple[int, int]

# nvcc refuses a GCC newer than itself, and this is the first release that takes GCC 13.
FIRST_FOR_GCC_13: Version = (12, 4)
# This C library, which Debian 13 has, declares sinpi and cospi in a way that no CUDA 12 agrees with.
FIRST_GLIBC_WITHOUT_CUDA_12: Version = (2, 41)
# The emulator stands in for these libraries, so their headers are enough.
LIBRARY_HEADERS = ["libcublas-dev", "libcufft-dev", "libcurand-dev"]


def version_constraint(driver: Version | None, gcc_major: int) -> str:
    if driver is None or not 12 <= driver[0] <= 13:
        return ">=13,<14"
    # Machine code from any 12.x toolkit runs on any 12.x driver.
    major, minor = max(driver, FIRST_FOR_GCC_13) if gcc_major >= 13 else driver
    return f">={major},<={major}.{minor}"


async def install(folder: Path, constraint: str) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        ["cuda-nvcc-impl", "cuda-cudart-static", "cuda-nvtx-dev", *LIBRARY_HEADERS, f"cuda-version{constraint}"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    # The rest is the libraries themselves, and a second C++ runtime, which would shadow the system's.
    wanted = [record for record in records if record.name.normalized.startswith(("cuda-", *LIBRARY_HEADERS))]
    wanted = [record for record in wanted if record.name.normalized != "cuda-nvrtc"]
    with tempfile.TemporaryDirectory(dir=folder.parent) as downloads:
        await rattler.install(wanted, target_prefix=folder, cache_dir=Path(downloads), show_progress=False)
    print("Fetched CUDA", next(r.version for r in wanted if r.name.normalized == "cuda-nvcc-impl"))


def main() -> None:
    folder = Path(sys.argv[1]).absolute()
    driver: Version | None = None
    if len(sys.argv) > 2 and sys.argv[2]:
        major, minor = sys.argv[2].split(".")[:2]
        driver = (int(major), int(minor))
    glibc = tuple(int(part) for part in platform.libc_ver()[1].split(".")[:2])
    if driver is not None and driver[0] == 12 and glibc >= FIRST_GLIBC_WITHOUT_CUDA_12:
        print("The driver runs only CUDA 12, which does not compile with this system's C library.")
        print("CUDA 13 is fetched instead. To use the GPU, update the driver, and then delete build/.")
        driver = None
    gcc_major = int(subprocess.check_output(["g++", "-dumpversion"], text=True).split(".")[0])
    folder.parent.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    try:
        asyncio.run(install(folder, version_constraint(driver, gcc_major)))
    except BaseException:
        # Half a toolkit would be taken for a whole one next time.
        shutil.rmtree(folder, ignore_errors=True)
        raise


if __name__ == "__main__":
    main()
