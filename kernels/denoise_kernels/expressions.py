"""Float32 expressions, which numpy evaluates and the back ends print.

An expression of `SAMPLE` and `SCALE` maps one sample, and runs on every back end. `programs.py` builds expressions
over whole images, which may also use the operations marked as being for programs.
"""

import os
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

Operation = Literal[
    "sample", "scale", "add", "mul", "div", "min", "max", "log2", "exp2", "nan_to_zero", "if_at_most",
    # For programs only:
    "sub", "abs", "sqrt", "floor", "constant", "parameter", "row", "column", "read", "gather", "shift",
]  # fmt: skip
T = TypeVar("T")
BAND_SAMPLES = 1 << 15
"""numpy evaluates this many samples at a time, so that its temporaries stay in the cache."""


class _Token:
    pass


_tokens = WeakValueDictionary[object, _Token]()
_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class Expr:
    """An operation and its operands. `detail` holds the whole numbers that some operations need, such as an offset.

    `log2` is defined for positive normal numbers, and `min` and `max` for anything but NaN.
    """

    __slots__ = "_token", "detail", "operands", "operation"

    def __init__(self, operation: Operation, operands: tuple["Expr | float", ...] = (), detail: tuple[int, ...] = ()):
        self.operation, self.operands, self.detail = operation, operands, detail
        # Equal expressions share one token, so that comparing them need not walk their shared operands again and again.
        key = operation, detail, *(it._token if isinstance(it, Expr) else it for it in operands)
        with _lock:
            self._token: _Token = _tokens.setdefault(key, _Token())

    def __hash__(self) -> int:
        return hash(self._token)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr) and self._token is other._token

    def __repr__(self) -> str:
        return f"Expr{self._parts}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Expr, self._parts

    @property
    def _parts(self) -> tuple[Any, ...]:
        return self.operation, self.operands, self.detail

    def __add__(self, other: "Expr | float") -> "Expr":
        return Expr("add", (self, other))

    def __sub__(self, other: "Expr | float") -> "Expr":
        return Expr("sub", (self, other)) if isinstance(other, Expr) else self + -other

    def __rsub__(self, other: float) -> "Expr":
        return Expr("sub", (other, self))

    def __mul__(self, other: "Expr | float") -> "Expr":
        return Expr("mul", (self, other))

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other: "Expr | float") -> "Expr":
        return Expr("div", (self, other)) if isinstance(other, Expr) else self * (1 / other)

    def __rtruediv__(self, other: float) -> "Expr":
        return Expr("div", (other, self))

    def __neg__(self) -> "Expr":
        return self * -1

    def __abs__(self) -> "Expr":
        return Expr("abs", (self,))

    def __pow__(self, exponent: float) -> "Expr":
        return (self.log2() * exponent).exp2()

    def at_most(self, limit: "Expr | float") -> "Expr":
        return Expr("min", (self, limit))

    def at_least(self, limit: "Expr | float") -> "Expr":
        return Expr("max", (self, limit))

    def clipped(self, low: "Expr | float", high: "Expr | float") -> "Expr":
        return self.at_least(low).at_most(high)

    def log2(self) -> "Expr":
        return Expr("log2", (self,))

    def exp2(self) -> "Expr":
        return Expr("exp2", (self,))

    def sqrt(self) -> "Expr":
        return Expr("sqrt", (self,))

    def floor(self) -> "Expr":
        return Expr("floor", (self,))

    def nan_to_zero(self) -> "Expr":
        return Expr("nan_to_zero", (self,))

    def if_at_most(self, limit: "Expr | float", then: "Expr | float", otherwise: "Expr | float") -> "Expr":
        """Both sides are computed, and the one not taken may be anything. In a program, a NaN takes `otherwise`."""
        return Expr("if_at_most", (self, limit, then, otherwise))

    def at(self, down: int, across: int) -> "Expr":
        """In a program, its value at the pixel this far from the current one."""
        if self.operation == "shift":
            inner = self.operands[0]
            assert isinstance(inner, Expr)
            return inner.at(down + self.detail[0], across + self.detail[1])
        return Expr("shift", (self,), (down, across)) if down or across else self


SAMPLE = Expr("sample")
SCALE = Expr("scale")

NUMPY_OPERATIONS: dict[Operation, Callable[..., Any]] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "min": np.minimum,
    "max": np.maximum,
    "abs": np.abs,
    "sqrt": np.sqrt,
    "floor": np.floor,
    "log2": np.log2,
    "exp2": np.exp2,
    "nan_to_zero": lambda x: np.where(np.isnan(x), np.float32(0), x),
    "if_at_most": lambda x, limit, then, otherwise: np.where(x <= limit, then, otherwise),
}


def ordered(results: Iterable[Expr]) -> list[Expr]:
    """Each distinct subexpression once, after its operands."""
    done: dict[Expr, None] = {}
    pending = [(expr, False) for expr in reversed(list(results))]
    while pending:
        node, operands_done = pending.pop()
        if operands_done:
            done[node] = None
        elif node not in done:
            pending += [(node, True), *((it, False) for it in reversed(node.operands) if isinstance(it, Expr))]
    return list(done)


def fold(expr: Expr, constant: Callable[[float], T], operations: Mapping[Operation, Callable[..., T]]) -> T:
    """Translate bottom up, visiting each distinct subexpression once. A value is dropped after its last use."""
    nodes, values = ordered([expr]), dict[Expr, T]()
    uses = Counter(operand for node in nodes for operand in node.operands)

    def take(operand: Expr | float) -> T:
        if not isinstance(operand, Expr):
            return constant(float(operand))
        uses[operand] -= 1
        return values[operand] if uses[operand] else values.pop(operand)

    for node in nodes:
        values[node] = operations[node.operation](*map(take, node.operands))
    return values[expr]


def evaluate(expr: Expr, samples: NDArray[Any], scale: float = 1.0) -> NDArray[np.float32]:
    """A new array of the samples' shape, for an expression of one sample."""

    def evaluated(band: NDArray[Any]) -> Any:
        leaves: dict[Operation, Any] = {"sample": lambda: band.astype(np.float32), "scale": lambda: np.float32(scale)}
        return fold(expr, np.float32, NUMPY_OPERATIONS | leaves)

    with np.errstate(all="ignore"):
        if expr is SAMPLE:
            return samples.astype(np.float32)
        if samples.size <= BAND_SAMPLES:
            return np.asarray(evaluated(samples))
        result, rows = np.empty_like(samples, np.float32), max(1, BAND_SAMPLES // samples[0].size)
        for top in range(0, len(samples), rows):
            result[top : top + rows] = evaluated(samples[top : top + rows])
    return result
