"""Emits one convolution as WGSL, with upsampling, concatenation, bias, ReLU, pooling and decoding fused in.

Arrays indexed in a loop would not stay in registers, so every element of a thread's block has a name:
`out_ROW_COLUMN_QUAD` is four channels of one pixel, and `sum_...` the same before the scheme's last step.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product

from .emit_images import fragment
from .schedule import RESUME, THREADS, WORKGROUP, Schedule, SourceSchedule


class Code:
    """Indented lines."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._depth = 0

    def __call__(self, *lines: str) -> None:
        self.lines += ["  " * self._depth + line for line in lines]

    @contextmanager
    def block(self, opening: str) -> Iterator[None]:
        self(f"{opening} {{".lstrip())
        self._depth += 1
        yield
        self._depth -= 1
        self("}")


def combination(factors: Iterable[float], name: str) -> str:
    """The sum of factors[i] times `name` with i for its {}. A plain term leads, so the rest become fused adds."""
    terms = sorted(((factor, name.format(i)) for i, factor in enumerate(factors) if factor), key=lambda t: t[0] != 1)
    texts = (f"{'+' if f > 0 else '-'} {'' if abs(f) == 1 else f'{float(abs(f))} * '}{term}" for f, term in terms)
    return " ".join(texts).removeprefix("+ ")


def emit_convolution(schedule: Schedule, decode: str = "") -> str:
    """The last layer needs `decode`, which defines `store_pixels`."""
    conv, half, code = schedule.conv, schedule.half_sums, Code()
    quad, word = ("vec4h", "vec2h") if half else ("vec4f", "u32")
    inputs = " + ".join(f"{s.channels}{' upsampled' * s.upsampled}" for s in schedule.sources)
    code(
        f"// {conv.name}: {inputs} -> {conv.channels} channels{', pooled' * conv.pooled}, sums in {quad}.",
        f"// A thread makes {schedule.columns}x{schedule.rows} pixels of {schedule.channels} channels.",
        *["enable f16;"] * half,
        fragment("common"),
        "@group(0) @binding(0) var<uniform> step: Step;",
        f"@group(0) @binding(1) var<storage, read_write> result: array<{word}>;",
        f"@group(0) @binding(2) var<storage> weights: array<{quad}>;",
        "@group(0) @binding(3) var<storage> bias: array<vec4f>;",
    )
    for number, source in enumerate(schedule.sources):
        load = word if source.upsampled else "vec4h" if half else "vec2u"  # one pixel, or two
        code(f"@group(0) @binding({4 + number}) var<storage> source{number}: array<{load}>;")
    shared = max(source.chunk_pairs * source.vectors_per_pair for source in schedule.sources)
    code(f"var<workgroup> shared_weights: array<{quad}, {shared}>;", "")
    code(decode if schedule.last else fragment("border", word=word), f"@compute @workgroup_size{WORKGROUP}")
    with code.block("fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_id) local: vec3u)"):
        code(
            f"const BLOCK = vec2u({schedule.columns}, {schedule.rows});",
            f"let group = workgroup.x % {schedule.groups}u;",
            f"let lane = local.y * {WORKGROUP[0]}u + local.x;",
            f"let place = vec2u(workgroup.x / {schedule.groups}u, workgroup.y) * vec2u{WORKGROUP} + local.xy;",
            "let corner = step.first + place * BLOCK;",
            "// Threads beyond the edge must reach the barriers, so they repeat the last block.",
            "let clamped = min(corner, (step.stop - 1u) / BLOCK * BLOCK);",
        )
        block = product(range(schedule.rows), range(schedule.columns), range(schedule.channels // 4))
        code(*(f"var out_{y}_{x}_{q} = {quad}();" for y, x, q in block))
        first_weight = 0
        for number, source in enumerate(schedule.sources):
            code(f"// {conv.sources[number]!r}")
            with code.block(""):
                _accumulate(code, schedule, source, number, first_weight, quad)
            first_weight += schedule.groups * source.pairs * source.vectors_per_pair
        code("if (any(corner >= step.stop)) { return; }")
        for q in range(schedule.channels // 4):
            code(f"let bias_{q} = {quad}(bias[group * {schedule.channels // 4}u + {q}u]);")
        (_store_image if schedule.last else _store_tensor)(code, schedule)
    return "\n".join(code.lines) + "\n"


def _accumulate(
    code: Code, schedule: Schedule, source: SourceSchedule, number: int, first_weight: int, quad: str
) -> None:
    down, across, quads = source.down, source.across, range(schedule.channels // 4)
    per_load, per_pair, chunk = 1 if source.upsampled else 2, source.vectors_per_pair, source.chunk_pairs
    spots = product(range(down.values.shape[1]), range(across.values.shape[1] // per_load))
    loads = [f"loaded_{y}_{x} = source{number}[at + {y}u * pitch + {x}u];" for y, x in spots]
    code(
        f"let pitch = step.source{number}.pitch / {per_load}u;",
        f"var at = clamped.y * (step.source{number}.pitch / 2u) + clamped.x / 2u;",
        *(f"var {load}" for load in loads),
    )
    for y, x, q in product(range(down.outputs.shape[1]), range(across.outputs.shape[1]), quads):
        earlier = combination(RESUME[schedule.columns][x], f"out_{y}_{{}}_{q}") if number else ""
        code(f"var sum_{y}_{x}_{q} = {quad}({earlier});")
    with code.block(f"for (var chunk = 0u; chunk < {source.pairs}u; chunk += {chunk}u)"):
        code("workgroupBarrier();")
        code(f"let chunk_start = {first_weight}u + (group * {source.pairs}u + chunk) * {per_pair}u;")
        for at in range(0, chunk * per_pair, THREADS):
            copy, left = f"shared_weights[lane + {at}u] = weights[chunk_start + lane + {at}u];", chunk * per_pair - at
            code(copy if left >= THREADS else f"if (lane < {left}u) {{ {copy} }}")
        code("workgroupBarrier();")
        with code.block(f"for (var pair = 0u; pair < {chunk}u; pair++)"):
            _transform(code, source, schedule.half_sums)
            code("// Fetch the next pair while this one is multiplied.")
            code(f"at += step.source{number}.plane / {per_load}u;", *loads)
            taps = product(("xxxx", "yyyy"), range(len(down.taps)), range(len(across.taps)))
            for index, (channel, tap_y, tap_x) in enumerate(taps):
                for q in quads:
                    code(f"let weight_{index}_{q} = shared_weights[pair * {per_pair}u + {index * len(quads) + q}u];")
                for i, j, q in product(down.products, across.products, quads):
                    if (i.tap, j.tap) == (tap_y, tap_x):
                        total = f"sum_{i.total}_{j.total}_{q}"
                        code(f"{total} = fma(weight_{index}_{q}, value_{i.value}_{j.value}.{channel}, {total});")
    for (x, factors), q in product(enumerate(across.outputs), quads):
        for y in range(down.outputs.shape[1]):
            code(f"let column_{y}_{x}_{q} = {combination(factors, f'sum_{y}_{{}}_{q}')};")
        for y, row in enumerate(down.outputs):
            code(f"out_{y}_{x}_{q} = {combination(row, f'column_{{}}_{x}_{q}')};")


def _transform(code: Code, source: SourceSchedule, half: bool) -> None:
    """Transform the loaded pair of channels into the values that are multiplied: along rows, then down columns."""
    for y in range(source.down.values.shape[1]):
        for x in range(source.across.values.shape[1]):
            part = (("xy", "zw") if half else "xy")[x % 2]
            word = f"loaded_{y}_{x}" if source.upsampled else f"loaded_{y}_{x // 2}.{part}"
            code(f"let sample_{y}_{x} = {word if half else f'unpack2x16float({word})'};")
        for x, factors in enumerate(source.across.values):
            code(f"let row_{y}_{x} = {combination(factors, f'sample_{y}_{{}}')};")
    for (y, factors), x in product(enumerate(source.down.values), range(len(source.across.values))):
        code(f"let value_{y}_{x} = {combination(factors, f'row_{{}}_{x}')};")


def _store_tensor(code: Code, schedule: Schedule) -> None:
    shrink, planes = 2 if schedule.conv.pooled else 1, schedule.channels // 2
    code(
        f"let origin = corner / {shrink}u;",
        f"let at = group * {planes}u * step.result.plane + (origin.y + 1u) * step.result.pitch + origin.x + 1u;",
    )
    for y, x in product(range(schedule.rows // shrink), range(schedule.columns // shrink)):
        with code.block(f"if (origin.x + {x}u < step.result.width && origin.y + {y}u < step.result.height)"):
            for q in range(schedule.channels // 4):
                a, *rest = (f"out_{y * shrink + i}_{x * shrink + j}_{q}" for i in range(shrink) for j in range(shrink))
                value = "max(max({}, {}), max({}, {}))".format(a, *rest) if rest else a
                code(f"let active_{q} = max({value} + bias_{q}, vec4(0));")
                for plane, letters in enumerate(("xy", "zw"), 2 * q):
                    pair = f"active_{q}.{letters}" if schedule.half_sums else f"pack_pair(active_{q}.{letters})"
                    code(f"result[at + {plane}u * step.result.plane + {y}u * step.result.pitch + {x}u] = {pair};")
    code(f"clear_border(origin, BLOCK / {shrink}u, group * {planes}u, {planes}u);")


def _store_image(code: Code, schedule: Schedule) -> None:
    """Decoding clamps at zero, which is the ReLU."""
    for y in range(schedule.rows):
        with code.block(f"if (corner.y + {y}u < step.stop.y)"):
            code(f"store_pixels(corner + vec2u(0u, {y}u), (out_{y}_0_0 + bias_0).xyz, (out_{y}_1_0 + bias_0).xyz);")
