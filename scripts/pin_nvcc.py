"""pin_nvcc.py: writes engine/fetch/releases.json, which lists what `warpglass fetch-nvcc` may download.

It downloads about 2.5 GB of NVIDIA's wheels, one at a time, to learn where their headers lie.
"""

import hashlib
import io
import json
import re
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Each is a version of NVIDIA's package `cuda-toolkit`, and the newest glibc 2.x that its headers agree with.
# A release is only worth listing if it accepts a GCC or a glibc that the one before it does not.
RELEASES: dict[str, int | None] = {"13.0.2": 41, "13.2.2": None, "13.4.3": None}
# The first is small, and its licence is the one that users are shown.
WHOLE = ["cuda-crt", "cuda-nvcc", "nvvm", "cuda-runtime", "cuda-cccl", "cuda-profiler-api", "nvtx"]
# The emulator stands in for these libraries, so their headers are enough.
ONLY_HEADERS = ["cublas", "cufft", "curand"]

Pin = dict[str, object]


def download_wheel(name: str, version: str) -> tuple[str, bytes]:
    listing = urllib.request.Request(
        f"https://pypi.org/simple/{name}/", headers={"Accept": "application/vnd.pypi.simple.v1+json"}
    )
    with urllib.request.urlopen(listing) as answer:
        files = json.load(answer)["files"]
    wanted = re.compile(rf".*-{re.escape(version)}-.*-(any|manylinux.*x86_64)\.whl")
    file = next(file for file in files if wanted.fullmatch(file["filename"]))
    with urllib.request.urlopen(file["url"]) as answer:
        data: bytes = answer.read()
    if hashlib.sha256(data).hexdigest() != file["hashes"]["sha256"]:
        raise SystemExit(f"{file['filename']} does not match the checksum that the index gives.")
    return file["url"], data


def text_in(wheel: bytes, ending: str) -> str:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        return archive.read(next(name for name in archive.namelist() if name.endswith(ending))).decode()


def span_of_libraries(wheel: bytes) -> tuple[int, int]:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.header_offset)
    libraries = [index for index, entry in enumerate(entries) if "/lib/" in entry.filename]
    if libraries != list(range(libraries[0], libraries[-1] + 1)):
        raise SystemExit("The libraries of a wheel do not lie together, so they cannot be left out.")
    return entries[libraries[0]].header_offset, entries[libraries[-1] + 1].header_offset


def pin_wheel(url: str, wheel: bytes, only_headers: bool) -> Pin:
    if not only_headers:
        return {"url": url, "bytes": len(wheel), "sha256": hashlib.sha256(wheel).hexdigest()}
    start, end = span_of_libraries(wheel)
    digest = hashlib.sha256(wheel[:start] + wheel[end:]).hexdigest()
    return {"url": url, "bytes": len(wheel), "sha256": digest, "left_out": {"start": start, "end": end}}


def pin_release(version: str, newest_glibc_minor: int | None) -> Pin:
    metadata = text_in(download_wheel("cuda-toolkit", version)[1], "/METADATA")
    versions = dict(re.findall(r"Requires-Dist: nvidia-([\w-]+)==([\d.]+)\.\*", metadata))
    release: Pin = {"version": versions["cuda-nvcc"]}
    wheels: list[Pin] = []
    for part in WHOLE + ONLY_HEADERS:
        url, wheel = download_wheel(f"nvidia-{part}", versions[part])
        wheels.append(pin_wheel(url, wheel, part in ONLY_HEADERS))
        if part == "cuda-crt":
            release["newest_gcc"] = int(re.findall(r"#if __GNUC__ > (\d+)", text_in(wheel, "/crt/host_config.h"))[0])
    if newest_glibc_minor is not None:
        release["newest_glibc_minor"] = newest_glibc_minor
    return release | {"wheels": wheels}


def main() -> None:
    releases = [pin_release(version, glibc) for version, glibc in RELEASES.items()]
    (ROOT / "engine/fetch/releases.json").write_text(json.dumps(releases, indent=1) + "\n")


if __name__ == "__main__":
    main()
