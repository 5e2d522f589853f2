#!/usr/bin/env python3
"""Compare the verdicts of `shadelab check` with those that vkd3d's tests record for FXC.

VKD3D is a checkout of https://gitlab.winehq.org/wine/vkd3d. Each shader in tests/hlsl is wrapped in a
ShaderLab pass and judged as shader model 5.0, which is what Unity compiles for Direct3D 11.
"""

import argparse
import json
import operator
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SHADER_MODEL = 5.0
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "<=": operator.le, ">": operator.gt}
SECTION = re.compile(
    r"^\[((?:pixel|vertex|compute|hull|domain|geometry|mesh|amplification)[ -]shader|effect|require|header|test"
    r"|(?:srv|rtv|uav|vb|sampler)[ -]\d+|dsv|descriptors|input.layout)([^\n]*)\]\s*$",
    re.M,
)
VERTEX = "float4 wrapper_vertex(float4 position : POSITION) : SV_Position { return position; }"
FRAGMENT = "float4 wrapper_fragment() : SV_Target { return 0; }"
ENTRY_POINTS = {
    "pixel": ("#pragma vertex wrapper_vertex\n#pragma fragment main", VERTEX),
    "vertex": ("#pragma vertex main\n#pragma fragment wrapper_fragment", FRAGMENT),
    "geometry": (
        "#pragma vertex wrapper_vertex\n#pragma geometry main\n#pragma fragment wrapper_fragment",
        f"{VERTEX}\n{FRAGMENT}",
    ),
}
# Requirements that FXC cannot meet, or compiler options that Unity does not pass.
UNREACHABLE_REQUIREMENTS = re.compile(r"native-16-bit|int64|wave-ops|mesh-shader|unbounded|row-major")
# Objects of Direct3D's effect framework, which Unity never runs.
EFFECT_SYNTAX = re.compile(
    r"\b((Pixel|Vertex|Geometry|Compile)Shader|(DepthStencil|Blend|Rasterizer)State"
    r"|fxgroup|technique|string|NULL|compile)\b",
    re.I,
)
# Unity's own rule, which FXC does not have.
IGNORED_ID = "unrecognized-sampler"


@dataclass
class Case:
    name: str
    stage: str
    source: str
    is_valid: bool
    exclusion: str | None


def is_condition_true(condition: str) -> bool:
    """Evaluate a condition such as `sm<4 | sm>=5 & sm<6` for SHADER_MODEL."""
    return any(
        all(COMPARISONS[sign](SHADER_MODEL, float(model)) for sign, model in terms)
        for alternative in condition.split("|")
        if (terms := re.findall(r"(?:sm|shader model) ?([<>]=?) ?([\d.]+)", alternative))
    )


def has_qualifier(qualifiers: str, name: str) -> bool:
    matches = re.finditer(rf"\b{name}\b(?:\(([^)]*)\))?", qualifiers)
    return any(match[1] is None or is_condition_true(match[1]) for match in matches)


def find_exclusion(stage: str, qualifiers: str, requirements: str) -> str | None:
    """Return why a .shader file cannot hold the case, or None if it can."""
    if stage not in ENTRY_POINTS:
        return f"{stage} shader"
    if "hex" in qualifiers or "asm" in qualifiers:
        return "bytecode"
    if has_qualifier(qualifiers, "notimpl"):
        return "no verdict from FXC"
    models = re.findall(r"^shader model.*", requirements, re.M)
    if not all(map(is_condition_true, models)):
        return "other shader model"
    return "other compiler or options" if UNREACHABLE_REQUIREMENTS.search(requirements) else None


def read_cases(path: Path) -> Iterator[Case]:
    text = re.sub(r"^%.*", "", path.read_text(errors="replace"), flags=re.M)
    sections = list(SECTION.finditer(text))
    requirements = ""
    for section, end in zip(sections, [*(following.start() for following in sections[1:]), len(text)], strict=True):
        title, qualifiers, body = section[1], section[2], text[section.end() : end]
        if title == "require":
            requirements = body
        elif title.endswith("shader") or title == "effect":
            stage = re.split("[ -]", title)[0]
            line = text.count("\n", 0, section.start()) + 1
            is_valid = not has_qualifier(qualifiers, "fail")
            exclusion = find_exclusion(stage, qualifiers, requirements)
            if not exclusion and EFFECT_SYNTAX.search(re.sub(r"//.*|/\*.*?\*/", "", body)):
                exclusion = "effect framework"
            yield Case(f"{path.stem}-{line}", stage, body, is_valid, exclusion)


def write_shader(case: Case, directory: Path) -> None:
    pragmas, wrappers = ENTRY_POINTS[case.stage]
    program = f"HLSLPROGRAM\n#pragma target 5.0\n{pragmas}\n{wrappers}\n{case.source}\nENDHLSL"
    (directory / f"{case.name}.shader").write_text(f'Shader "Case" {{ SubShader {{ Pass {{\n{program}\n}} }} }}\n')


def find_errors(shadelab: Path, directory: Path) -> dict[str, str | None]:
    """Return the first error message, or None, by case name."""
    output = subprocess.run([shadelab, "check", directory, "--json"], capture_output=True, check=False).stdout
    return {
        Path(result["file"]).stem: next(
            (d["message"] for d in result["diagnostics"] if d["severity"] == "error" and d["id"] != IGNORED_ID), None
        )
        for result in map(json.loads, output.splitlines())
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shadelab", type=Path)
    parser.add_argument("vkd3d", type=Path)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the wrapped shaders to DIR")
    arguments = parser.parse_args()

    all_cases = [case for path in sorted(arguments.vkd3d.glob("tests/hlsl/*.shader_test")) for case in read_cases(path)]
    cases = [case for case in all_cases if not case.exclusion]
    with tempfile.TemporaryDirectory() as temporary_directory:
        directory = arguments.keep or Path(temporary_directory)
        directory.mkdir(exist_ok=True)
        for case in cases:
            write_shader(case, directory)
        errors = find_errors(arguments.shadelab, directory)

    for case in cases:
        if case.is_valid != (errors[case.name] is None):
            print(f"{case.name}: {errors[case.name] or 'accepted'}")
    for reason, count in Counter(case.exclusion for case in all_cases if case.exclusion).most_common():
        print(f"excluded, {reason}: {count}")
    for is_valid, label in (True, "valid shaders accepted"), (False, "invalid shaders rejected"):
        verdicts = [(errors[case.name] is None) == is_valid for case in cases if case.is_valid == is_valid]
        print(f"{label}: {sum(verdicts)} of {len(verdicts)} ({100 * sum(verdicts) / max(len(verdicts), 1):.1f}%)")
    return 0


if __name__ == "__main__":
    sys.exit(main())
