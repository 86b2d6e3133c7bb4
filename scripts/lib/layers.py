"""Which layer may include what. cmake/Layers.cmake holds linking to the same rules."""

import re
from pathlib import Path

from sources import includes_of

OWN = re.compile(r"(app|core|kernels|runtime|tests|widgets)/")
QT = re.compile(r"Q[A-Z]|Qt")
CUDA = re.compile(r"cuda|cub/|thrust/|cooperative_groups|crt/|(driver|vector|texture)_types\.h")

MAY_USE: dict[str, set[str]] = {
    "core": {"core"},
    "widgets": {"core", "widgets", "Qt"},
    "kernels": {"core", "kernels", "CUDA"},
    "runtime": {"core", "runtime", "CUDA"},
    "app": {"app", "core", "kernels", "runtime", "widgets", "Qt", "CUDA"},
}


def owner_of(header: str) -> str | None:
    if own := OWN.match(header):
        return own.group(1)
    return "Qt" if QT.match(header) else "CUDA" if CUDA.match(header) else None


def layer_violations(path: Path) -> list[str]:
    allowed = MAY_USE.get(path.parts[0])
    problems = []
    for header in includes_of(path):
        owner = owner_of(header)
        if ".." in Path(header).parts:
            problems.append(f"{path}: error: {header} should be named from the project's root")
        elif allowed is not None and owner is not None and owner not in allowed:
            problems.append(f"{path}: error: {path.parts[0]} may not use {owner} ({header})")
    return problems
