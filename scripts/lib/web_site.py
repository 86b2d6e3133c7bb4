"""web_site.py PROGRAM_FOLDER TOOLS_FOLDER SITE VERSION: puts the browser's build together as a static site."""

import gzip
import hashlib
import html
import json
import shutil
import sys
import tarfile
from pathlib import Path

from sources import ROOT

PAGES = ROOT / "resources/web"
# The licence of each library, in its source.
NOTICES = [
    "cgif/LICENSE", "cli11/LICENSE", "fmtlib/LICENSE.rst", "highway/LICENSE", "nlohmann-json3/LICENSE.MIT",
    "onetbb/LICENSE.txt", "tl-expected/COPYING", "xxhash/LICENSE",
]  # fmt: skip
RUNTIME_NOTICES = ["LICENSE", "system/lib/libc/musl/COPYRIGHT", "system/lib/libcxx/LICENSE.TXT"]
QT_PARTS = ["3rdparty", "corelib", "gui", "widgets"]
SOURCE_OF_WARPGLASS = ["app", "cmake", "core", "docs", "engine", "kernels", "resources", "runtime", "scripts", "tests",
                       "widgets", ".ci", ".clang-format", ".clang-tidy", "CHANGELOG.md", "CMakeLists.txt",
                       "CMakePresets.json", "LICENSE", "README.md"]  # fmt: skip


def add_program(built: Path, site: Path) -> str:
    """Its folder is named after its contents, so that no browser mixes the files of two releases."""
    files = {script.name: script.read_bytes() for script in [built / "warpglass.js", *sorted(PAGES.glob("*.js"))]}
    files["warpglass.bin"] = gzip.compress((built / "warpglass.wasm").read_bytes(), mtime=0)
    folder = site / f"program-{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"
    folder.mkdir()
    for name, contents in files.items():
        (folder / name).write_bytes(contents)
    return folder.name


def add_sources(tools: Path, site: Path) -> list[str]:
    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo | None:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return None if "__pycache__" in entry.name else entry

    folder = site / "source"
    shutil.copytree(tools / "downloads", folder)
    with tarfile.open(folder / "warpglass.tar.gz", "w:gz", compresslevel=6) as archive:
        for name in SOURCE_OF_WARPGLASS:
            archive.add(ROOT / name, f"warpglass/{name}", filter=anonymous)
    return sorted(path.name for path in folder.iterdir())


def notices_within_qt(qt: Path) -> list[str]:
    """Qt describes each piece of other people's code that it holds in a file beside it."""
    notices = []
    for path in sorted(found for part in QT_PARTS for found in (qt / "src" / part).rglob("qt_attribution.json")):
        entries = json.loads(path.read_text(), strict=False)
        for entry in entries if isinstance(entries, list) else [entries]:
            holders = entry.get("Copyright", [])
            names = entry.get("LicenseFiles", []) + [entry[key] for key in ("LicenseFile", "CopyrightFile") if key in entry]
            files = [path.parent / name for name in names] or [qt / "LICENSES" / f"{entry.get('LicenseId')}.txt"]
            notices.append("\n".join([
                f"{entry['Name']}, which is part of Qt's source: {entry['License']}",
                *([holders] if isinstance(holders, str) else holders),
                *(file.read_text(errors="replace") for file in files if file.is_file()),
            ]))  # fmt: skip
    return notices


def add_licences(tools: Path, site: Path) -> None:
    folder, sources = site / "licences", tools / "sources"
    folder.mkdir()
    shutil.copy(ROOT / "LICENSE", folder / "warpglass.txt")
    shutil.copy(sources / "libcsv/COPYING.LESSER", folder / "LGPL-2.1.txt")
    for name in ("LGPL-3.0", "GPL-3.0"):
        shutil.copy(sources / f"qt6-base/LICENSES/{name}-only.txt", folder / f"{name}.txt")
    emscripten = next((tools / "emscripten/lib").glob("emscripten-*"))
    files = {name: sources / name for name in NOTICES}
    files |= {f"emscripten/{name}": emscripten / name for name in RUNTIME_NOTICES}
    files["The fonts Inter and JetBrains Mono"] = ROOT / "resources/fonts/OFL.txt"
    notices = [f"{name}\n\n{path.read_text()}" for name, path in files.items()] + notices_within_qt(sources / "qt6-base")
    (folder / "others.txt").write_text(f"\n\n{'=' * 78}\n".join(notices), encoding="utf-8-sig")


def main() -> None:
    built, tools, site = map(Path, sys.argv[1:4])
    shutil.rmtree(site, ignore_errors=True)
    site.mkdir(parents=True)
    add_licences(tools, site)
    values = {
        "@VERSION@": sys.argv[4],
        "@PROGRAM@": add_program(built, site),
        "@SOURCES@": "\n".join(
            f'<li><a href="source/{name}">{name}</a></li>' for name in map(html.escape, add_sources(tools, site))
        ),
    }
    for page in PAGES.glob("*.html"):
        text = page.read_text()
        for mark, value in values.items():
            text = text.replace(mark, value)
        (site / page.name).write_text(text)
    shutil.copy(PAGES / "site.css", site)
    shutil.copy(ROOT / "resources/packaging/warpglass.svg", site)
    # Without this, GitHub Pages would pass the site through Jekyll.
    (site / ".nojekyll").touch()
    print(site)


if __name__ == "__main__":
    main()
