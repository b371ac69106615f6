"""Emits what threads run: take a task from the queue, and pull its rows through the stage's layers."""

from collections.abc import Iterator
from contextlib import contextmanager

from llvmlite import ir

from .builder import I32, INT, VOID, Kernel, Record, Value, vector
from .emit_convolution import emit_convolve
from .emit_images import emit_encode, emit_exposure, emit_last_layer, emit_read_line
from .emit_packing import emit_transform_weights
from .emit_tensors import LAYER_PARAMETERS, Tensor
from .tables import Cursor, Job, Kind, Task
from .target import NEON, VectorSet

SPINS = 20_000
"""Looks at a stalled queue before a thread goes back to Python to sleep: 0.1 to 1 ms, by processor."""


def emit_core(module: ir.Module, vectors: VectorSet) -> None:
    """Everything but the pixel expressions. Python uses `work`, its tasks, and `transform_weights`."""
    emit_transform_weights(module)
    read_line = emit_read_line(module)
    emit_exposure(module, vectors, read_line)
    makers = {
        Kind.ENCODE: emit_encode(module, read_line),
        Kind.WINOGRAD: emit_convolve(module, vectors),
        Kind.LAST: emit_last_layer(module, vectors),
    }
    _emit_stage_task(module, _emit_produce(module, vectors, makers))
    _emit_work(module, vectors)


def _read(job: Record, name: str) -> Value:
    """A field that other threads change."""
    return job.field(name).apply("load_atomic", "acquire", 8, typ=INT)


def _emit_produce(module: ir.Module, vectors: VectorSet, makers: dict[Kind, Kernel]) -> Kernel:
    """Advance a layer until its rows above `stop` exist, first advancing its sources as far as that takes."""
    k = Kernel(module, "produce", **LAYER_PARAMETERS, layer=INT, stop=INT)
    job, scratch, index, stop = k.arguments
    tensor = Tensor(k, index)
    layer, cursor = tensor.layer, tensor.cursor
    stop = stop.min(cursor.bottom)
    with k.while_(lambda: (cursor.top < stop) & _read(tensor.job, "stopped").equals(0)):
        top = cursor.top
        bottom = (top + layer.batch_rows).min(cursor.bottom)
        for source, halved in ((layer.first_source, layer.upsampled), (layer.second_source, 0)):
            with k.when(source >= 0), k.when(Tensor(k, source).layer.shared.equals(0)):
                k.call(k, job, scratch, source, (bottom << layer.pooled >> halved) + 1)
        whole = _read(tensor.job, "stopped").equals(0)  # or the sources may have given up
        _count_ticks(k, vectors, tensor.job, index, "sub")
        for kind, make in makers.items():
            with k.when(whole & layer.kind.equals(int(kind))):
                k.call(make, job, scratch, index, top, bottom)
        _count_ticks(k, vectors, tensor.job, index, "add")
        cursor.field("top").store(bottom)
    return k.finish()


def _count_ticks(k: Kernel, vectors: VectorSet, job: Record, layer: Value, operation: str) -> None:
    """Subtracting the clock before and adding it after leaves the time between."""
    with k.when(job.profiled > 0):
        clock = k.intrinsic("llvm.readsteadycounter" if vectors is NEON else "llvm.readcyclecounter", INT)
        k.builder.atomic_rmw(operation, (job.ticks + layer * 8).raw, clock.raw, "monotonic")


def _emit_stage_task(module: ir.Module, produce: Kernel) -> None:
    k = Kernel(module, "run_stage_task", **LAYER_PARAMETERS, task=INT)
    pointer, scratch, number = k.arguments
    job = Record(Job, pointer)
    task = Record(Task, job.tasks, number)
    with k.loop("layer", task.first_layer, task.last_layer + 1) as index:
        planned = Record(Cursor, job.cursors, task.first_cursor + index - task.first_layer)
        Record(Cursor, scratch, index).pointer.store(planned.pointer.load(vector(len(Cursor._fields), INT)))
    k.call(produce, pointer, scratch, task.last_layer, Record(Cursor, scratch, task.last_layer).bottom)
    k.finish()


def _emit_work(module: ir.Module, vectors: VectorSet) -> None:
    """Run up to `limit` tasks. Returns 0 if the queue stalled, which makes waiting need no system call."""
    k = Kernel(module, "work", INT, **LAYER_PARAMETERS, limit=INT)
    pointer, scratch, limit = k.arguments
    job = Record(Job, pointer)
    left, spins = k.variable("left", limit), k.variable("spins", k.constant(SPINS))

    def unfinished() -> Value:
        return (_read(job, "claimed") < job.task_count) & _read(job, "stopped").equals(0)

    with _denormals_flushed(k, vectors), k.while_(lambda: (left.value > 0) & (spins.value > 0) & unfinished()):
        number = _read(job, "claimed").min(job.task_count - 1)
        ready = _read(job, "done") >= Record(Task, job.tasks, number).ready_after
        spins.value -= 1
        if vectors is NEON:
            k.intrinsic("llvm.aarch64.hint", VOID, k.constant(1, I32))  # yield
        else:
            k.intrinsic("llvm.x86.sse2.pause", VOID)
        with k.when(ready):
            exchange = job.field("claimed").apply("cmpxchg", number.raw, (number + 1).raw, "acq_rel", "acquire")
            with k.when(exchange.apply("extract_value", 1)):
                k.call_address(job.run_task, pointer, scratch, number)
                k.builder.atomic_rmw("add", job.field("done").raw, INT(1), "release")
                left.value -= 1
                spins.value = k.constant(SPINS)
    k.finish(spins.value)


@contextmanager
def _denormals_flushed(k: Kernel, vectors: VectorSet) -> Iterator[None]:
    """Denormal numbers are slow on many processors. The thread's own setting is put back afterwards."""
    if vectors is NEON:
        saved = k.intrinsic("llvm.aarch64.get.fpcr", INT)
        k.intrinsic("llvm.aarch64.set.fpcr", VOID, k.constant(1 << 24))
        yield
        k.intrinsic("llvm.aarch64.set.fpcr", VOID, saved)
    else:
        before, during = (k.variable(name, k.constant(0x9FC0, I32)) for name in ("saved_csr", "flushing_csr"))
        k.intrinsic("llvm.x86.sse.stmxcsr", VOID, before.slot)
        k.intrinsic("llvm.x86.sse.ldmxcsr", VOID, during.slot)  # the defaults, with FTZ and DAZ
        yield
        k.intrinsic("llvm.x86.sse.ldmxcsr", VOID, before.slot)
