#!/usr/bin/env python3
"""Check that includes in src/ run one way, and that only platform/ depends on the system.

usage: tools/check_layers.py
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE_DIRECTORY = Path(__file__).resolve().parent.parent / "src"

# Each directory includes only itself and those before it.
LAYERS = ["base", "platform", "json", "project", "compiler", "scene", "assets", "render", "gl", "engine"]
LAYERS += ["lsp", "cli", "viewer"]

# The only headers of a lower layer that a layer may include.
RESTRICTED_HEADERS = {("gl", "render"): {"render/plan.h"}}

PORTABLE_HEADERS = re.compile(
    # Standard C, less what changes the state of the process, and two that MinGW has too.
    r"(assert|ctype|errno|float|inttypes|limits|math|setjmp|std\w+|string|strings|getopt)\.h"
    # Libraries.
    r"|(assimp|cglm|cjson|GLFW|webp)/.+"
    r"|(glad|imgui\w*|ImfCRgbaFile|libdeflate|openexr|png|stb_\w+|tiffio|xxhash|yaml|zlib)\.h"
)
PRIVATE_HEADERS = re.compile(r"platform/(system\.h|linux/.+|windows/.+)")

# What the portable headers still declare, and system-specific text.
SYSTEM_USE = re.compile(
    r"(?<![\w.>])(fopen|freopen|fdopen|fileno|popen|system|realpath|rename|remove|tmpfile|mk[sd]temp"
    r"|setenv|unsetenv|putenv|strsignal)\(|\b(_WIN32|__linux__|PATH_MAX)\b|\"/proc/self|\.so\.\d|\.dll\b"
)
INCLUDE = re.compile(r'\s*#\s*include\s*(?:"(?P<local>[^"]+)"|<(?P<system>[^>]+)>)')


def check_local_include(layer: str, header: str) -> str | None:
    """Return the violation if a file of layer must not include header."""
    header_layer = header.split("/")[0]
    if header_layer not in LAYERS:
        return None
    if LAYERS.index(header_layer) > LAYERS.index(layer):
        return f"{layer}/ includes {header}, expected only {', '.join(LAYERS[: LAYERS.index(layer) + 1])}"
    allowed_headers = RESTRICTED_HEADERS.get((layer, header_layer))
    if allowed_headers and header not in allowed_headers:
        return f"{layer}/ includes {header}, expected only {', '.join(sorted(allowed_headers))}"
    if layer != "platform" and PRIVATE_HEADERS.fullmatch(header):
        return f"{header} is private to platform/"
    return None


def check_line(layer: str, line: str) -> str | None:
    """Return the violation in one line of a file of layer, if any."""
    include = INCLUDE.match(line)
    if include and include["local"]:
        return check_local_include(layer, include["local"])
    if layer == "platform":
        return None
    if include:
        is_portable = PORTABLE_HEADERS.fullmatch(include["system"])
        return None if is_portable else f"<{include['system']}> is not a portable header; use platform/"
    use = SYSTEM_USE.search(line)
    return f"'{use[0]}' depends on the system; use platform/" if use else None


def find_violations() -> Iterator[str]:
    for path in sorted(SOURCE_DIRECTORY.rglob("*")):
        if path.suffix not in (".c", ".h", ".cpp"):
            continue
        name = path.relative_to(SOURCE_DIRECTORY)
        if name.parts[0] not in LAYERS:
            yield f"src/{name}: error: {name.parts[0]}/ is not in LAYERS"
            continue
        for line_number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if violation := check_line(name.parts[0], line):
                yield f"src/{name}:{line_number}: error: {violation}"


def main() -> int:
    violations = list(find_violations())
    for violation in violations:
        print(violation, file=sys.stderr)
    return int(bool(violations))


if __name__ == "__main__":
    sys.exit(main())
