#!/usr/bin/env python3
"""Paints the gallery's textures into materials/textures. Each is a function of (u, v)."""

import math
import random
import struct
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

Color = Sequence[float]
Painter = Callable[[float, float], Color]
LATTICE = random.Random(1).choices(range(256), k=64 * 64)


def mix(a: Color, b: Color, t: float) -> Color:
    return [x + (y - x) * t for x, y in zip(a, b)]


def ease(low: float, high: float, x: float) -> float:
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def chance(x: int, y: int) -> float:
    return LATTICE[y % 64 * 64 + x % 64] / 255


def noise(u: float, v: float, cells: int, octaves: int = 4) -> float:
    """Value noise around 0.5 that repeats when u or v grows by 1."""
    total = 0.5
    for octave in range(octaves):
        size = cells << octave
        x, y = math.floor(u * size), math.floor(v * size)
        rows = [[chance((x + i) % size + 7 * octave, (y + j) % size) for j in (0, 1)] for i in (0, 1)]
        below, above = mix(*rows, ease(0, 1, u * size - x))
        total += (below + (above - below) * ease(0, 1, v * size - y) - 0.5) * 0.6 / (1 << octave)
    return total


def brick_at(u: float, v: float) -> tuple[float, float]:
    """How far inside a brick the point is, from 0 to 1, and a number particular to that brick."""
    row = math.floor(v * 8)
    across = u * 4 + row % 2 / 2
    edge = min((0.5 - abs(across % 1 - 0.5)) * 2, 0.5 - abs(v * 8 % 1 - 0.5))
    return ease(0.03, 0.16, edge), chance(math.floor(across) % 4, row)


def bricks(u: float, v: float) -> Color:
    inside, tone = brick_at(u, v)
    clay = mix((0.62, 0.27, 0.19, 1), (0.82, 0.5, 0.33, 0.6), tone * 0.7 + noise(u, v, 16, 2) * 0.3)
    return mix((0.5, 0.47, 0.44, 0), clay, ease(0, 0.5, inside))  # alpha is gloss


def brick_height(u: float, v: float) -> Color:
    return [brick_at(u, v)[0] * (0.6 + 0.35 * noise(u, v, 16, 3))]


def tiles(u: float, v: float) -> Color:
    return [0.82 if (u < 0.5) == (v < 0.5) else 0.95]


def lattice(u: float, v: float) -> Color:
    nearest = min(abs((u + v) % 1 - 0.5), abs((u - v) % 1 - 0.5))
    return [*mix((0.95, 0.75, 0.35), (0.7, 0.42, 0.15), ease(0, 0.14, nearest)), 1 - ease(0.04, 0.24, nearest)]


def window(u: float, v: float) -> Color:
    x, y = abs(u - 0.5), abs(v - 0.5)
    return [ease(0.012, 0.03, min(x, y)) * ease(0.31, 0.28, max(x, y))]


def swatch(u: float, v: float) -> Color:
    angle, radius = math.atan2(v - 0.5, u - 0.5), math.hypot(u - 0.5, v - 0.5) * 2
    hue = [0.5 + 0.5 * math.cos(angle - third * math.tau / 3) for third in range(3)]
    return [*mix((0.5, 0.5, 0.5), hue, min(radius * 1.5, 1)), ease(0.98, 0.94, radius)]


def ramp(*bands: tuple[float, Color]) -> Painter:
    """Flat bands, each given by where it starts."""

    def paint(u: float, v: float) -> Color:
        color = bands[0][1]
        for start, band in bands[1:]:
            color = mix(color, band, ease(start - 0.008, start + 0.008, u))
        return color

    return paint


def sky(u: float, v: float) -> Color:
    rise = (v - 0.5) * 2
    sun = math.hypot((u - 0.82) * 4 * math.cos(rise * math.pi / 2), rise - 0.3)
    color = mix((0.99, 0.82, 0.66), (0.2, 0.42, 0.8), ease(-0.08, 0.42, rise))
    cloud = ease(0.52, 0.75, noise(u, v * 2.5, 12)) * ease(0.03, 0.15, rise) * ease(0.9, 0.5, rise)
    color = mix(mix(color, (1, 0.96, 0.93), cloud), (1, 0.98, 0.88), math.exp(-sun * sun * 45))
    ridges = [(0.1, 9, (0.56, 0.55, 0.7)), (0.04, 14, (0.33, 0.38, 0.52)), (-0.03, 20, (0.17, 0.26, 0.33))]
    for height, cells, shade in ridges:
        crest = height + (noise(u, height + 0.3, cells) - 0.5) * 0.2
        color = mix(color, shade, ease(crest + 0.003, crest - 0.003, rise))
    return mix(color, (0.1, 0.14, 0.15), ease(-0.05, -0.6, rise))


def baked_light(point: Color, normal: Color) -> Color:
    """A warm spherical light between two unit cubes, and a dim sky, with the cubes' soft shadows."""

    def is_blocked(direction: Color) -> bool:
        for center in ((-1.2, 0.5, 0), (1.2, 0.5, 0)):
            spans = [sorted((c + side - p) / (d or 1e-9) for side in (-0.499, 0.499)) for c, p, d in zip(center, point, direction)]
            if max(0, *(span[0] for span in spans)) < min(1, *(span[1] for span in spans)):
                return True
        return False

    warm = cool = 0.0
    for i in range(48):
        y = 1 - (i + 0.5) / 24
        sample = [math.sqrt(1 - y * y) * math.cos(2.4 * i), y, math.sqrt(1 - y * y) * math.sin(2.4 * i)]
        ray = [c + 0.35 * s - p for c, s, p in zip((0, 1.7, -1.3), sample, point)]
        if not is_blocked(ray):
            warm += max(sum(r * n for r, n in zip(ray, normal)), 0) / math.hypot(*ray) ** 3 / 48
        if y > 0 and not is_blocked([9 * s for s in sample]):
            cool += max(sum(s * n for s, n in zip(sample, normal)), 0) / 12
    fade = 1 - ease(2.5, 5, math.hypot(point[0], point[2]))
    return mix((0.106, 0.114, 0.149), [math.sqrt(warm * w + cool * c) for w, c in zip((2.4, 1.5, 0.8), (0.03, 0.045, 0.09))], fade)


def lightmap_cubes(u: float, v: float) -> Color:
    """One cube in each half, in the charts of Unity's second UV set: center, then the u, v and normal axes."""
    charts = [
        (0.1569, 0.1569, (0, -1, 0), (0, 0, 1), (1, 0, 0)),
        (0.8431, 0.1569, (0, 1, 0), (0, 0, 1), (-1, 0, 0)),
        (0.1569, 0.5, (1, 0, 0), (0, 0, 1), (0, 1, 0)),
        (0.5, 0.1569, (-1, 0, 0), (0, 0, 1), (0, -1, 0)),
        (0.8438, 0.5, (-1, 0, 0), (0, 1, 0), (0, 0, 1)),
        (0.5, 0.5, (-1, 0, 0), (0, -1, 0), (0, 0, -1)),
    ]
    center, u = (1.2 if u > 0.5 else -1.2, 0.5, 0), 2 * u % 1
    chart_u, chart_v, right, up, normal = min(charts, key=lambda c: max(abs(c[0] - u), abs(c[1] - v)))
    s, t = (min(max(offset / 0.3057, -0.5), 0.5) for offset in (u - chart_u, v - chart_v))
    return baked_light([c + s * r + t * w + n / 2 for c, r, w, n in zip(center, right, up, normal)], normal)


TEXTURES: dict[str, tuple[int, int, Painter]] = {
    "bricks": (128, 128, bricks),
    "bricks-height": (256, 256, brick_height),
    "lattice": (64, 64, lattice),
    "lightmap-cubes": (96, 48, lightmap_cubes),
    "lightmap-floor": (128, 128, lambda u, v: baked_light((5 - 10 * u, 0, 5 - 10 * v), (0, 1, 0))),
    "noise": (128, 128, lambda u, v: [noise(u, v, 6)]),
    "ramp-two": (128, 1, ramp((0, [0.25]), (0.55, [1]))),
    "ramp-four": (128, 1, ramp((0, [0.12]), (0.45, [0.4]), (0.68, [0.72]), (0.9, [1]))),
    "ramp-warm": (128, 1, ramp((0, (0.15, 0.15, 0.5)), (0.5, (0.95, 0.35, 0.3)), (0.62, (1, 0.95, 0.8)))),
    "sky": (1024, 512, sky),
    "swatch": (128, 128, swatch),
    "tiles": (64, 64, tiles),
    "window": (128, 128, window),
}


def png(width: int, height: int, paint: Painter) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return len(body).to_bytes(4, "big") + kind + body + zlib.crc32(kind + body).to_bytes(4, "big")

    data, above = bytearray(), bytes(width * 4)
    for y in reversed(range(height)):
        texels = (paint((x + 0.5) / width, (y + 0.5) / height) for x in range(width))
        row = bytes(round(255 * min(max(c, 0), 1)) for texel in texels for c in texel)
        data += b"\2" + bytes((a - b) % 256 for a, b in zip(row, above))  # the "up" filter
        above = row
    kind = {1: 0, 3: 2, 4: 6}[len(paint(0, 0))]
    header = struct.pack(">2I5B", width, height, 8, kind, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(data, 9)) + chunk(b"IEND", b"")


if __name__ == "__main__":
    for name, recipe in TEXTURES.items():
        (Path(__file__).parent.parent / "materials/textures" / f"{name}.png").write_bytes(png(*recipe))
