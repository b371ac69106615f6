"""Prints a pixel expression as a vector loop over a line of samples."""

import math
from collections.abc import Callable, Sequence
from functools import reduce

from llvmlite import ir

from ..expressions import Expr, Operation, fold
from .builder import FLOAT, I32, INT, POINTER, Kernel, Value, vector
from .target import VectorSet

SQRT_HALF_BITS = 0x3F3504F3
# Both series are cut where the next term falls below float32's precision over the reduced range.
LOG2_SERIES = [2 / math.log(2) / n for n in (1, 3, 5, 7, 9)]
EXP2_SERIES = [math.log(2) ** n / math.factorial(n) for n in range(8)]


def emit_map(module: ir.Module, vectors: VectorSet, expr: Expr) -> None:
    """`map(samples, count, scale)` works in place, and rounds the count up to whole vectors."""
    k = Kernel(module, "map", samples=POINTER, count=INT, scale=FLOAT)
    samples, count, scale = k.arguments
    floats = vector(vectors.lanes)
    with k.loop("at", 0, count * 4, 4 * vectors.lanes) as at:
        operations = arithmetic(k, vectors)
        operations["sample"] = lambda: (samples + at).load(floats)
        operations["scale"] = lambda: scale.splat(vectors.lanes)
        (samples + at).store(fold(expr, lambda number: k.constant(number, floats), operations))
    k.finish()


def arithmetic(k: Kernel, vectors: VectorSet) -> dict[Operation, Callable[..., Value]]:
    """The operations on whole vectors. None calls a library."""
    floats, integers = vector(vectors.lanes), vector(vectors.lanes, I32)

    def polynomial(x: Value, coefficients: Sequence[float]) -> Value:
        return reduce(lambda total, c: total * x + c, coefficients[-2::-1], constant(coefficients[-1]))

    def constant(number: float) -> Value:
        return k.constant(number, floats)

    def log2(x: Value) -> Value:
        bits = x.apply("bitcast", integers)
        exponent = (bits - SQRT_HALF_BITS) >> 23
        mantissa = (bits - (exponent << 23)).apply("bitcast", floats)  # between sqrt(1/2) and sqrt(2)
        ratio = (mantissa - 1) / (mantissa + 1)
        return ratio * polynomial(ratio * ratio, LOG2_SERIES) + exponent.apply("sitofp", floats)

    def exp2(x: Value) -> Value:
        x = x.max(-127).min(129)
        whole = intrinsic("rint")(x).min(127)
        power = ((whole.apply("fptosi", integers) + 127) << 23).apply("bitcast", floats)
        return polynomial(x - whole, EXP2_SERIES) * power

    def intrinsic(name: str) -> Callable[[Value], Value]:
        return lambda x: k.intrinsic(f"llvm.{name}.v{vectors.lanes}f32", floats, x)

    return {
        "add": Value.__add__,
        "sub": Value.__sub__,
        "mul": Value.__mul__,
        "div": Value.__truediv__,
        "min": Value.min,
        "max": Value.max,
        "abs": intrinsic("fabs"),
        "sqrt": intrinsic("sqrt"),
        "floor": intrinsic("floor"),
        "log2": log2,
        "exp2": exp2,
        "nan_to_zero": lambda x: x.equals(x).choose(x, 0),
        "if_at_most": lambda x, limit, then, otherwise: (x <= limit).choose(then, otherwise),
    }
