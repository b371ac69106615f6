"""Scalar float32 expressions of one sample. numpy evaluates them and each back end prints them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

Operation = Literal["sample", "scale", "add", "mul", "div", "min", "max", "log2", "exp2", "nan_to_zero", "if_at_most"]
T = TypeVar("T")


@dataclass(frozen=True)
class Expr:
    """`log2` is defined for positive normal numbers; only `nan_to_zero`, `add` and `mul` may be given a NaN."""

    operation: Operation
    operands: tuple["Expr | float", ...] = ()

    def __add__(self, other: "Expr | float") -> "Expr":
        return Expr("add", (self, other))

    def __sub__(self, other: float) -> "Expr":
        return self + -other

    def __mul__(self, other: "Expr | float") -> "Expr":
        return Expr("mul", (self, other))

    def __truediv__(self, other: "Expr | float") -> "Expr":
        return Expr("div", (self, other)) if isinstance(other, Expr) else self * (1 / other)

    def __pow__(self, exponent: float) -> "Expr":
        return (self.log2() * exponent).exp2()

    def at_most(self, limit: float) -> "Expr":
        return Expr("min", (self, limit))

    def at_least(self, limit: float) -> "Expr":
        return Expr("max", (self, limit))

    def log2(self) -> "Expr":
        return Expr("log2", (self,))

    def exp2(self) -> "Expr":
        return Expr("exp2", (self,))

    def nan_to_zero(self) -> "Expr":
        return Expr("nan_to_zero", (self,))

    def if_at_most(self, limit: float, then: "Expr", otherwise: "Expr") -> "Expr":
        """Both sides are computed; the one not taken may be anything, NaN included."""
        return Expr("if_at_most", (self, limit, then, otherwise))

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Expressions key compiled kernels on every call, and shared operands make a fresh walk slow.
        return hash((self.operation, self.operands))


SAMPLE = Expr("sample")
SCALE = Expr("scale")


def fold(expr: Expr, constant: Callable[[float], T], operations: Mapping[Operation, Callable[..., T]]) -> T:
    """Translate bottom up, visiting each distinct subexpression once."""
    seen: dict[Expr, T] = {}

    def visit(node: Expr | float) -> T:
        if not isinstance(node, Expr):
            return constant(float(node))
        if node not in seen:
            seen[node] = operations[node.operation](*map(visit, node.operands))
        return seen[node]

    return visit(expr)


def evaluate(expr: Expr, samples: NDArray[Any], scale: float = 1.0) -> NDArray[np.float32]:
    operations: dict[Operation, Callable[..., Any]] = {
        "sample": lambda: samples.astype(np.float32),
        "scale": lambda: np.float32(scale),
        "add": np.add,
        "mul": np.multiply,
        "div": np.divide,
        "min": np.minimum,
        "max": np.maximum,
        "log2": np.log2,
        "exp2": np.exp2,
        "nan_to_zero": lambda x: np.where(np.isnan(x), np.float32(0), x),
        "if_at_most": lambda x, limit, then, otherwise: np.where(x <= limit, then, otherwise),
    }
    with np.errstate(all="ignore"):
        return np.asarray(fold(expr, np.float32, operations))
