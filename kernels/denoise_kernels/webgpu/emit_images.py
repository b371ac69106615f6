"""Emits the WGSL around the network: exposure, encoding and decoding, from the shared pixel expressions."""

from collections.abc import Callable
from pathlib import Path
from string import Template

import numpy as np

from .. import pixels
from ..backend import RIM_STEP, Coding
from ..expressions import Expr, Operation, fold

FORMULAS: dict[Operation, str] = {
    "add": "{} + {}",
    "mul": "{} * {}",
    "div": "{} / {}",
    "min": "min({}, {})",
    "max": "max({}, {})",
    "log2": "log2({})",
    "exp2": "exp2({})",
    "nan_to_zero": "nan_to_zero({})",
    "if_at_most": "select({3}, {2}, {0} <= {1})",
}


def fragment(name: str, **values: object) -> str:
    """A .wgsl file of this package, with its $names filled in."""
    return Template(Path(__file__).with_name(f"{name}.wgsl").read_text(encoding="ascii")).substitute(values)


def function(name: str, expr: Expr) -> str:
    lines: list[str] = []

    def printer(formula: str) -> Callable[..., str]:
        def emit(*operands: str) -> str:
            lines.append(f"  let e{len(lines)} = {formula.format(*operands)};\n")
            return f"e{len(lines) - 1}"

        return emit

    operations = {operation: printer(formula) for operation, formula in FORMULAS.items()}
    operations |= {"sample": lambda: "samples", "scale": lambda: "vec3f(scale)"}
    value = fold(expr, lambda number: f"vec3f({float(np.float32(number))!r})", operations)
    return f"fn {name}(samples: vec3f) -> vec3f {{\n{''.join(lines)}  return {value};\n}}\n"


def emit_exposure(meter: Expr) -> str:
    functions = fragment("read", binding=3, number=0), function("metered", meter)
    constants = {
        "bin": pixels.EXPOSURE_BIN,
        "luminance": pixels.LUMINANCE,
        "black": pixels.BLACK,
        "grey": pixels.MIDDLE_GREY,
    }
    return fragment("exposure", common=fragment("common"), functions="\n".join(functions), **constants)


def emit_encode(coding: Coding) -> str:
    functions, reads = [fragment("border", word="u32")], list[str]()
    for number, expr in enumerate(coding.encode):
        functions += fragment("read", binding=4 + number, number=number), function(f"encode{number}", expr)
        own, before, after = (
            f"encode{number}(read_image{number}(shown(place{step})))" for step in ("", " - along", " + along")
        )
        reads += (
            f"    values[{number}] = {own};",
            f"    if (any(rim)) {{ values[{number}] = median(values[{number}], {before}, {after}); }}",
        )
    channels = [f"values[{number}].{letter}" for number in range(len(coding.encode)) for letter in "xyz"] + ["0.0"]
    stores = [
        f"  result[at + {plane}u * step.result.plane] = pack_pair(vec2f({first}, {second}));"
        for plane, (first, second) in enumerate(zip(channels[::2], channels[1::2], strict=False))
    ]
    parts = {"functions": functions, "reads": reads, "stores": stores}
    joined = {name: "\n".join(lines) for name, lines in parts.items()}
    return fragment("encode", rim_step=RIM_STEP, common=fragment("common"), pairs=len(stores), **joined)


def emit_decode(coding: Coding) -> str:
    functions = function("linearize", coding.linearize), function("stored", coding.store)
    return fragment("decode", functions="\n".join(functions))
