#!/usr/bin/env python3
"""Measures the pixel debugger: its accuracy on a list of shaders, and its speed on the gallery.

accuracy: draws each shader on a sphere, and compares the traced output of the last written draw
with the rendered pixel. Draws that blend or mask channels are counted apart.
speed: traces the center of each gallery material, with the driver's cache empty and then filled.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

MAX_DIFFERENCE = 1.5 / 255
MAX_TRACE_MS = 500


def run_json(command: list[str], environment: dict[str, str] | None = None) -> Any:
    """Returns the command's parsed output, or None if it fails."""
    result = subprocess.run([*command, "--json"], capture_output=True, check=False, env=environment)
    return json.loads(result.stdout) if result.returncode == 0 else None


def classify_shader(shadelab: str, shader: str, scene: Path) -> str:
    objects = [{"name": "subject", "mesh": "sphere", "material": str(Path(shader).resolve())}]
    scene.write_text(json.dumps({"size": [32, 32], "camera": {"position": [0, 0, -1.5]}, "objects": objects}))
    trace = run_json([shadelab, "debug", str(scene), "--pixel", "14,13"])
    if trace is None:
        return "not drawn"
    written = [draw for draw in trace["draws"] if draw["result"] == "written"]
    if not written:
        return "no written draw"
    # A fixed-point target clamps, and stores NaN as 0.
    output = [min(max(float(value), 0), 1) if value != "nan" else 0 for value in written[-1]["output"]]
    channels = zip(output[:3], trace["color"], strict=False)
    if all(abs(traced - rendered) <= MAX_DIFFERENCE for traced, rendered in channels):
        return "equal"
    state = run_json([shadelab, "glsl", shader])["passes"][written[-1]["pass"]]["state"]
    return "blended" if any(line.startswith(("Blend", "ColorMask", "AlphaToMask")) for line in state) else "DIFFERENT"


def measure_accuracy(shadelab: str, shader_list: Path, directory: Path) -> bool:
    counts: Counter[str] = Counter()
    for shader in shader_list.read_text().splitlines():
        result = classify_shader(shadelab, shader, directory / "scene.json")
        counts[result] += 1
        print(f"{result:16} {shader}", flush=True)
    print(dict(counts))
    return counts["equal"] > 0 and counts["DIFFERENT"] == 0


def measure_speed(shadelab: str, directory: Path) -> bool:
    environment = {**os.environ, "MESA_SHADER_CACHE_DIR": str(directory)}
    for label in ("empty cache", "filled cache"):
        options = ["--size", "640x360", "--pixel", "320,180"]
        times = {
            path.name: run_json([shadelab, "debug", str(path), *options], environment)["trace_ms"]
            for path in sorted((Path(__file__).parent.parent / "materials").glob("*.json"))
        }
        slowest = max(times, key=times.__getitem__)
        median = statistics.median(times.values())
        print(f"{label}: median {median:.0f} ms, maximum {times[slowest]:.0f} ms ({slowest})", flush=True)
    return bool(times[slowest] < MAX_TRACE_MS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shadelab")
    parser.add_argument("measure", choices=["accuracy", "speed"])
    parser.add_argument("list", nargs="?", type=Path, help="for accuracy: one shader's path on each line")
    arguments = parser.parse_args()
    if (arguments.measure == "accuracy") != (arguments.list is not None):
        parser.error("accuracy needs a list, and speed takes none")
    with tempfile.TemporaryDirectory() as directory:
        if arguments.list:
            return 0 if measure_accuracy(arguments.shadelab, arguments.list, Path(directory)) else 1
        return 0 if measure_speed(arguments.shadelab, Path(directory)) else 1


if __name__ == "__main__":
    sys.exit(main())
