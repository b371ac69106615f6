"""A thin layer over llvmlite's IR builder, so that a generator reads like the kernel that it emits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir

from .tables import Address

I8, I16, I32, INT = (ir.IntType(bits) for bits in (8, 16, 32, 64))
FLOAT, DOUBLE, POINTER, VOID = ir.FloatType(), ir.DoubleType(), ir.PointerType(), ir.VoidType()


def vector(lanes: int, element: ir.Type = FLOAT) -> ir.Type:
    return ir.VectorType(element, lanes)


class Value:
    """An LLVM value with operators. Integers are signed, and pointers move in bytes."""

    def __init__(self, builder: ir.IRBuilder, raw: ir.Value) -> None:
        self.builder, self.raw = builder, raw

    def lift(self, other: "Operand") -> ir.Value:
        """`other` as an LLVM value; a Python number takes this value's type."""
        return other.raw if isinstance(other, Value) else ir.Constant(self.raw.type, other)

    def apply(self, method: str, *arguments: Any, **options: Any) -> "Value":
        return Value(self.builder, getattr(self.builder, method)(self.raw, *arguments, **options))

    @property
    def _is_float(self) -> bool:
        return bool(getattr(self.raw.type, "element", self.raw.type) in (FLOAT, DOUBLE))

    def _arithmetic(self, name: str, other: "Operand") -> "Value":
        if self._is_float:  # "contract" permits fused multiply-adds and nothing else
            return self.apply("f" + name, self.lift(other), flags=("contract",))
        return self.apply(name, self.lift(other))

    def _compare(self, relation: str, other: "Operand") -> "Value":
        compare = self.builder.fcmp_ordered if self._is_float else self.builder.icmp_signed
        return Value(self.builder, compare(relation, self.raw, self.lift(other)))

    def __add__(self, other: "Operand") -> "Value":
        if self.raw.type == POINTER:
            return self.apply("gep", [other.raw if isinstance(other, Value) else INT(other)], source_etype=I8)
        return self._arithmetic("add", other)

    def __sub__(self, other: "Operand") -> "Value":
        return self._arithmetic("sub", other)

    def __mul__(self, other: "Operand") -> "Value":
        return self._arithmetic("mul", other)

    def __truediv__(self, other: "Operand") -> "Value":
        return self._arithmetic("div", other)

    def __floordiv__(self, other: "Operand") -> "Value":
        """For operands that are not negative, as is `%`."""
        return self.apply("udiv", self.lift(other))

    def __mod__(self, other: "Operand") -> "Value":
        return self.apply("urem", self.lift(other))

    def __lshift__(self, other: "Operand") -> "Value":
        return self.apply("shl", self.lift(other))

    def __rshift__(self, other: "Operand") -> "Value":
        return self.apply("ashr", self.lift(other))

    def __and__(self, other: "Operand") -> "Value":
        return self.apply("and_", self.lift(other))

    def __or__(self, other: "Operand") -> "Value":
        return self.apply("or_", self.lift(other))

    def __lt__(self, other: "Operand") -> "Value":
        return self._compare("<", other)

    def __le__(self, other: "Operand") -> "Value":
        return self._compare("<=", other)

    def __gt__(self, other: "Operand") -> "Value":
        return self._compare(">", other)

    def __ge__(self, other: "Operand") -> "Value":
        return self._compare(">=", other)

    def __bool__(self) -> bool:
        raise AssertionError("a generated value is not known while generating; use Kernel.when")

    def equals(self, other: "Operand") -> "Value":
        return self._compare("==", other)

    def ceil_div(self, other: "Operand") -> "Value":
        return (self + other - 1) // other

    def choose(self, then: "Value", otherwise: "Operand") -> "Value":
        return self.apply("select", then.raw, then.lift(otherwise))

    def min(self, other: "Operand") -> "Value":
        return (self < other).choose(self, other)

    def max(self, other: "Operand") -> "Value":
        return (self > other).choose(self, other)

    def load(self, kind: ir.Type) -> "Value":
        return self.apply("load", typ=kind, align=1)

    def store(self, value: "Value") -> None:
        self.builder.store(value.raw, self.raw, align=1)

    def shuffle(self, other: "Value", lanes: Sequence[int]) -> "Value":
        return self.apply("shuffle_vector", other.raw, ir.Constant(vector(len(lanes), I32), list(lanes)))

    def splat(self, lanes: int) -> "Value":
        empty = ir.Constant(vector(lanes, self.raw.type), None)
        first = Value(self.builder, self.builder.insert_element(empty, self.raw, I32(0)))
        return first.shuffle(first, [0] * lanes)


Operand = Value | float


def sum_lanes(values: list[Value], lanes: int) -> list[Value]:
    """Vectors whose lanes, in order, hold the sum over each of `values`."""
    even, odd = range(0, 2 * lanes, 2), range(1, 2 * lanes, 2)
    for _ in range(lanes.bit_length() - 1):
        pairs = zip(values[::2], [*values[1::2], values[-1]], strict=False)
        values = [a.shuffle(b, even) + a.shuffle(b, odd) for a, b in pairs]
    return values


class Variable:
    """A mutable local, which LLVM keeps in a register."""

    def __init__(self, slot: Value, kind: ir.Type) -> None:
        self.slot, self._kind = slot, kind

    @property
    def value(self) -> Value:
        return self.slot.apply("load", typ=self._kind)

    @value.setter
    def value(self, value: Value) -> None:
        self.slot.builder.store(value.raw, self.slot.raw)


class Record:
    """A row of one of the tables in `tables.py`. Reading an attribute loads that field."""

    def __init__(self, layout: type[Any], table: Value, index: Operand = 0) -> None:
        self._layout = layout
        self.pointer: Value = table + index * (8 * len(layout._fields))

    def field(self, name: str) -> Value:
        position: int = self._layout._fields.index(name)
        return self.pointer + 8 * position

    def __getattr__(self, name: str) -> Value:
        kind = POINTER if self._layout.__annotations__[name] is Address else INT
        return self.field(name).apply("load", typ=kind, name=name)


class Kernel:
    """A function being emitted. Keyword arguments name its parameters."""

    def __init__(self, module: ir.Module, name: str, returns: ir.Type = VOID, **parameters: ir.Type) -> None:
        self.function = ir.Function(module, ir.FunctionType(returns, list(parameters.values())), name)
        self.function.attributes.add("nounwind")
        self.builder = ir.IRBuilder(self.function.append_basic_block("entry"))
        for argument, label in zip(self.function.args, parameters, strict=True):
            argument.name = label
        self.arguments = [Value(self.builder, argument) for argument in self.function.args]

    def constant(self, value: Any, kind: ir.Type = INT) -> Value:
        return Value(self.builder, ir.Constant(kind, value))

    def variable(self, name: str, initial: Value) -> Variable:
        with self.builder.goto_block(self.function.entry_basic_block):
            self.builder.position_at_start(self.function.entry_basic_block)
            slot = self.builder.alloca(initial.raw.type, name=name)
        if initial.raw.type == POINTER:
            slot.type = POINTER  # llvmlite 0.45, which Intel Macs get, would print "ptr*".
        variable = Variable(Value(self.builder, slot), initial.raw.type)
        variable.value = initial
        return variable

    @contextmanager
    def while_(self, condition: Callable[[], Value], name: str = "while") -> Iterator[None]:
        body, after = (self.function.append_basic_block(f"{name}.{part}") for part in ("body", "end"))
        self.builder.cbranch(condition().raw, body, after)
        self.builder.position_at_end(body)
        yield
        self.builder.cbranch(condition().raw, body, after)
        self.builder.position_at_end(after)

    @contextmanager
    def loop(self, name: str, start: Operand, stop: Operand, step: Operand = 1) -> Iterator[Value]:
        index = self.variable(name, start if isinstance(start, Value) else self.constant(start))
        with self.while_(lambda: index.value < stop, name):
            yield index.value
            index.value += step

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        with self.builder.if_then(condition.raw):
            yield

    def call(self, callee: "Kernel", *arguments: Operand) -> Value:
        raw = [a.raw if isinstance(a, Value) else INT(a) for a in arguments]
        return Value(self.builder, self.builder.call(callee.function, raw))

    def call_address(self, callee: Value, *arguments: Value) -> None:
        signature = ir.FunctionType(VOID, [a.raw.type for a in arguments])
        typed = self.builder.inttoptr(self.builder.ptrtoint(callee.raw, INT), signature.as_pointer())
        self.builder.call(typed, [a.raw for a in arguments])

    def intrinsic(self, name: str, returns: ir.Type, *arguments: Value) -> Value:
        module, signature = self.function.module, ir.FunctionType(returns, [a.raw.type for a in arguments])
        function = module.globals.get(name) or ir.Function(module, signature, name)
        return Value(self.builder, self.builder.call(function, [a.raw for a in arguments]))

    def sqrt(self, floats: Value) -> Value:
        return self.intrinsic(f"llvm.sqrt.v{floats.raw.type.count}f32", floats.raw.type, floats)

    def prefetch(self, pointer: Value, level: int = 1) -> None:
        """Start loading a line into that level of cache. Any address is safe."""
        read, locality, data = (self.constant(n, I32) for n in (0, 4 - level, 1))
        self.intrinsic("llvm.prefetch.p0", VOID, pointer, read, locality, data)

    def finish(self, result: Value | None = None) -> "Kernel":
        if result is None:
            self.builder.ret_void()
        else:
            self.builder.ret(result.raw)
        return self
