"""Which layer may include what. cmake/Layers.cmake holds linking to the same rules."""

import re
from pathlib import Path

from sources import includes_of, text_of

OWN = re.compile(r"(app|core|engine|kernels|runtime|tests|widgets)/")
QT = re.compile(r"Q[A-Z]|Qt")
CUDA = re.compile(r"cuda|cub/|thrust/|cooperative_groups|crt/|(driver|library|vector|texture)_types\.h")

PLATFORM = Path("core/platform")
# Standard C++ headers have no ending, so any other header outside these libraries is some system's.
PORTABLE = re.compile(r"(?!csignal$)[a-z_]+$|(CLI|curl|fmt|hwy|kissfft|nlohmann|openssl|tbb|tl)/|(cgif|csv|png|xxhash|zip|zlib)\.h$|[a-z_]+\.(cu|cuh|hpp)$")
SYSTEM_WORDS = re.compile(
    r'"/(proc|sys|dev|usr|opt|etc|tmp)\b|\.so[."]|"(XDG_\w+|LD_\w+|HOME|DISPLAY|WAYLAND_DISPLAY)"'
    r"|\b(__linux__|__unix__|__EMSCRIPTEN__|_WIN32|Q_OS_\w+|setenv|unsetenv|popen|mkdtemp|mkstemp|strsignal|localtime_r|ssize_t)\b"
)

MAY_USE: dict[str, set[str]] = {
    "core": {"core"},
    "widgets": {"core", "widgets", "Qt"},
    "kernels": {"core", "kernels", "CUDA"},
    "engine": {"core", "engine", "kernels"},
    "runtime": {"core", "engine", "runtime", "CUDA"},
    "app": {"app", "core", "engine", "kernels", "runtime", "widgets", "Qt", "CUDA"},
}
# This is not compiled with the engine: it is text that goes in front of users' code.
FOR_USERS_CODE = Path("engine/compile/compatibility.cuh")
ONLY_THROUGH_ENGINE = ("core/emulator/", "core/ptx/")


def owner_of(header: str) -> str | None:
    if own := OWN.match(header):
        return own.group(1)
    return "Qt" if QT.match(header) else "CUDA" if CUDA.match(header) else None


def is_of_one_system(path: Path) -> bool:
    return path.is_relative_to(PLATFORM) and path.parent != PLATFORM


def platform_violations(path: Path) -> list[str]:
    """What only one system has, anywhere in the product but in that system's own folder."""
    if path.parts[0] not in MAY_USE or is_of_one_system(path):
        return []
    found = [
        header
        for header in includes_of(path)
        if is_of_one_system(Path(header)) or (owner_of(header) is None and not PORTABLE.match(header))
    ]
    found += [match.group() for match in SYSTEM_WORDS.finditer(text_of(path))]
    return [f"{path}: error: {what} belongs in a folder of {PLATFORM}, behind one of its headers" for what in found]


def layer_violations(path: Path) -> list[str]:
    allowed = None if path == FOR_USERS_CODE else MAY_USE.get(path.parts[0])
    problems = platform_violations(path)
    for header in includes_of(path):
        owner = owner_of(header)
        if ".." in Path(header).parts:
            problems.append(f"{path}: error: {header} should be named from the project's root")
        elif path.parts[0] == "app" and header.startswith(ONLY_THROUGH_ENGINE):
            problems.append(f"{path}: error: app reaches {header} only through engine")
        elif allowed is not None and owner is not None and owner not in allowed:
            problems.append(f"{path}: error: {path.parts[0]} may not use {owner} ({header})")
    return problems
