#!/usr/bin/env python3
"""Compile src/ for Windows without generating code, so that the port cannot break unnoticed.

usage: tools/check_windows.py BUILD_DIRECTORY

BUILD_DIRECTORY is a finished Linux build. Its compiler options, generated headers and library
headers are reused, so no library is cross-built.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WINDOWS_DIRECTORY = ROOT / "src/platform/windows"


def read_source_options(build_directory: Path) -> dict[Path, list[str]]:
    """Return the language and preprocessor options of each C file that Windows builds."""
    options_by_source: dict[Path, list[str]] = {}
    for entry in json.loads((build_directory / "compile_commands.json").read_text()):
        source = (build_directory / entry["file"]).resolve()
        if source.suffix == ".c" and source.is_relative_to(ROOT / "src"):
            if source.parent.name == "linux":
                source = WINDOWS_DIRECTORY / source.name
            arguments = shlex.split(entry["command"])
            options_by_source[source] = [
                argument for argument in arguments if argument.startswith(("-I", "-isystem", "-D", "-W", "-std"))
            ]
    default_options = options_by_source[WINDOWS_DIRECTORY / "process.c"]
    return dict.fromkeys(WINDOWS_DIRECTORY.glob("*.c"), default_options) | options_by_source


def main() -> int:
    build_directory = Path(sys.argv[1]).resolve()
    subprocess.run([ROOT / "tools/install-packages", "mingw"], check=True)
    multiarch = subprocess.check_output(["gcc", "-print-multiarch"], text=True).strip()
    command = ["x86_64-w64-mingw32-gcc-posix", "-fsyntax-only", "-Werror", "-D_WIN32_WINNT=0x0A00"]
    command += [f"-include{WINDOWS_DIRECTORY}/libc_extensions.h"]
    command += ["-idirafter/usr/include", f"-idirafter/usr/include/{multiarch}"]
    options_by_source = read_source_options(build_directory)

    def compile_source(source: Path) -> int:
        options = [option for option in options_by_source[source] if not option.endswith(("/include", multiarch))]
        return subprocess.run([*command, *options, str(source)], cwd=build_directory, check=False).returncode

    with ThreadPoolExecutor(os.cpu_count()) as executor:
        failure_count = sum(status != 0 for status in executor.map(compile_source, options_by_source))
    print(f"{len(options_by_source)} files compiled for Windows, {failure_count} failed")
    return int(failure_count > 0)


if __name__ == "__main__":
    sys.exit(main())
