"""bundle.py BUILD NAME: makes BUILD/NAME.tar.gz, which holds Warpglass and the libraries that it needs."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Every system has these, and its graphics driver may need newer ones than ours.
FROM_THE_SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s))\.so")
PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqoffscreen.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "xcbglintegrations/libqxcb-glx-integration.so",
    "xcbglintegrations/libqxcb-egl-integration.so",
    "imageformats/libqjpeg.so",
]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def libraries_of(files: list[Path]) -> dict[str, Path]:
    found = re.findall(r"^\s*(\S+) => (/.*) \(0x", output_of("ldd", *files), re.MULTILINE)
    return {name: Path(path) for name, path in found if not FROM_THE_SYSTEM.match(name)}


def copy_licences(libraries: dict[str, Path], folder: Path) -> None:
    listing = output_of("dpkg-query", "--search", *(f"*/{path.resolve().name}" for path in libraries.values()))
    packages = sorted({re.split("[:,]", line)[0] for line in listing.splitlines() if " by " not in line})
    for package in packages:
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", folder / f"{package}.txt")
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    rows = output_of("dpkg-query", "--show", "-f", "${Package}: ${source:Package}=${source:Version}\n", *packages)
    (folder / "bundled.txt").write_text("Each library is unchanged. `apt-get source` fetches its source.\n\n" + rows)


def bundle(build: Path, prefix: Path) -> None:
    output_of("cmake", "--install", build, "--strip", "--prefix", prefix)
    private = prefix / "lib/warpglass"
    own = [prefix / "bin/warpglass", *private.iterdir()]
    qt_plugins = libraries_of(own)["libQt6Core.so.6"].parent / "qt6/plugins"
    for plugin in PLUGINS:
        (private / "plugins" / plugin).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(qt_plugins / plugin, private / "plugins" / plugin)
    libraries = libraries_of(own + [qt_plugins / plugin for plugin in PLUGINS])
    for name, path in libraries.items():
        shutil.copyfile(path, private / name)
    (prefix / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = lib/warpglass/plugins\n")
    copy_licences(libraries, prefix / "share/doc/warpglass/licences")


def main() -> None:
    build, name = Path(sys.argv[1]), sys.argv[2]
    archive = build / f"{name}.tar.gz"
    with tempfile.TemporaryDirectory(dir=build) as stage:
        bundle(build, Path(stage) / name)
        output_of("tar", "--owner=0", "--group=0", "-C", stage, "-czf", archive, name)
    print(archive)


if __name__ == "__main__":
    main()
