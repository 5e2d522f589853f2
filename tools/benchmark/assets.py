#!/usr/bin/env python3
"""Times asset loading and the rejection of over-limit input, beside a baseline executable.

Prints the median wall time, CPU time and peak memory of each workload. Exits 1 if one misses its target.
"""

import argparse
import json
import math
import os
import random
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

TEXTURE_SIZE = 4096
TEXTURE_PROPERTIES = ("_MainTex", "_BumpMap", "_MetallicGlossMap", "_OcclusionMap", "_EmissionMap")
MAX_TRIANGLE_COUNT = 8 << 20
MAX_REJECTION_SECONDS = 1.0


class Workload(NamedTuple):
    name: str
    command: str
    write_input: Callable[[Path], Path]
    min_speedup: float = 0  # over the baseline
    min_memory_ratio: float = 0
    is_rejected: bool = False


class Measurement(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_mib: float


def write_png(path: Path, seed: int) -> None:
    """Write Paeth-filtered RGB noise, which compresses about 2:1, as a photograph does."""
    generator = random.Random(seed)
    residuals = bytes(round(generator.gauss(0, 2.5)) % 256 for _ in range(256))
    rows = b"".join(b"\4" + generator.randbytes(3 * TEXTURE_SIZE).translate(residuals) for _ in range(TEXTURE_SIZE))
    chunks = [
        (b"IHDR", struct.pack(">IIBBBBB", TEXTURE_SIZE, TEXTURE_SIZE, 8, 2, 0, 0, 0)),
        (b"IDAT", zlib.compress(rows, 1)),
        (b"IEND", b""),
    ]
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        for kind, data in chunks:
            file.write(struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data)))


def write_textured_material(directory: Path) -> Path:
    path = directory / "textures.json"
    if not path.exists():
        for index, name in enumerate(TEXTURE_PROPERTIES):
            write_png(directory / f"{name}.png", index)
        properties = {name: f"{name}.png" for name in TEXTURE_PROPERTIES} | {"_EmissionColor": "#202020"}
        path.write_text(json.dumps({"shader": "Standard", "properties": properties}))
    return path


def write_grid(path: Path, cell_count: int, phase: float) -> None:
    """Write an OBJ surface of 2 * cell_count ** 2 triangles, with normals and UVs."""
    with path.open("w") as file:
        for index in range((cell_count + 1) ** 2):
            v, u = (value / cell_count for value in divmod(index, cell_count + 1))
            height, slope = 0.05 * math.sin(9 * u + phase), 0.45 * math.cos(9 * u + phase)
            file.write(f"v {u:.6f} {v:.6f} {height:.6f}\nvt {u:.6f} {v:.6f}\nvn {slope:.4f} 0 -1\n")
        for index in range(cell_count**2):
            first = index + index // cell_count + 1
            a, b, c, d = (f"{n}/{n}/{n}" for n in (first, first + 1, first + cell_count + 2, first + cell_count + 1))
            file.write(f"f {a} {c} {b}\nf {a} {d} {c}\n")


def write_scene(path: Path, objects: list[dict[str, object]]) -> Path:
    path.write_text(json.dumps({"size": [512, 512], "lights": [{"type": "directional"}], "objects": objects}))
    return path


def write_small_models(directory: Path) -> Path:
    objects: list[dict[str, object]] = []
    for index in range(1000):
        write_grid(directory / f"small{index}.obj", 8, index)
        objects.append({"mesh": f"small{index}.obj", "position": [index % 32, index // 32, 0]})
    return write_scene(directory / "small.json", objects)


def write_large_model(directory: Path) -> Path:
    write_grid(directory / "large.obj", 708, 0)
    return write_scene(directory / "large.json", [{"mesh": "large.obj"}])


def write_too_many_triangles(directory: Path) -> Path:
    (directory / "excess.obj").write_bytes(b"v 0 0 0\nv 1 0 0\nv 0 1 0\n" + b"f 1 2 3\n" * (MAX_TRIANGLE_COUNT + 1))
    return write_scene(directory / "excess.json", [{"mesh": "excess.obj"}])


def write_invalid_scene(directory: Path) -> Path:
    objects: list[dict[str, object]] = [{"mesh": f"cub{index}", "positon": index} for index in range(350_000)]
    return write_scene(directory / "invalid.json", objects)


WORKLOADS = [
    Workload("five 4096x4096 PNGs", "render", write_textured_material, 3, 2),
    Workload("five 4096x4096 PNGs", "check", write_textured_material),
    Workload("five 4096x4096 PNGs", "glsl", write_textured_material),
    Workload("1,000 small OBJ files", "render", write_small_models, 20),
    Workload("a million triangles", "render", write_large_model, 3),
    Workload("too many triangles", "render", write_too_many_triangles, is_rejected=True),
    Workload("14 MB of JSON errors", "render", write_invalid_scene, is_rejected=True),
]


def measure_command(executable: Path, workload: Workload, path: Path) -> Measurement:
    command = [str(executable), workload.command, str(path)]
    if workload.command == "render":
        command += ["-o", str(path.with_name("output.png"))]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    exit_status = os.waitstatus_to_exitcode(status)
    if exit_status != int(workload.is_rejected):
        sys.exit(f"{' '.join(command)} exited with {exit_status}, expected {int(workload.is_rejected)}")
    return Measurement(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compute_median(measurements: list[Measurement]) -> Measurement:
    return Measurement(
        statistics.median(sample.wall_seconds for sample in measurements),
        statistics.median(sample.cpu_seconds for sample in measurements),
        statistics.median(sample.peak_mib for sample in measurements),
    )


def run_workload(workload: Workload, path: Path, executables: list[Path], round_count: int) -> bool:
    """Print one row for each executable, the baseline last. Return whether the targets are met."""
    samples: list[list[Measurement]] = [[] for _ in executables]
    for _ in range(round_count):
        for executable, measurements in zip(executables, samples, strict=True):
            measurements.append(measure_command(executable, workload, path))
    medians = [compute_median(measurements) for measurements in samples]
    for label, median in zip((f"{workload.command}: {workload.name}", "  baseline"), medians, strict=False):
        print(f"{label:32} {median.wall_seconds:7.2f} s {median.cpu_seconds:7.2f} s CPU {median.peak_mib:6.0f} MiB")
    current, baseline = medians[0], medians[-1]
    is_met = not workload.is_rejected or current.wall_seconds <= MAX_REJECTION_SECONDS
    if len(medians) > 1:
        speedup, memory_ratio = baseline.wall_seconds / current.wall_seconds, baseline.peak_mib / current.peak_mib
        print(f"  {speedup:.1f} times as fast, in 1/{memory_ratio:.1f} of the memory")
        is_met &= speedup >= workload.min_speedup and memory_ratio >= workload.min_memory_ratio
    if not is_met:
        print("  MISSED")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shadelab", type=Path)
    parser.add_argument("--baseline", type=Path, help="the executable of version 0.1.0")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    executables = [arguments.shadelab, arguments.baseline] if arguments.baseline else [arguments.shadelab]
    with tempfile.TemporaryDirectory() as directory:
        results = [
            run_workload(workload, workload.write_input(Path(directory)), executables, arguments.rounds)
            for workload in WORKLOADS
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
