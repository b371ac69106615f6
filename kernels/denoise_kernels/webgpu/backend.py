"""A wgpu device with the buffers and pipelines that all its networks share."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, NamedTuple

import wgpu

from ..backend import Precision
from ..graph import Network
from .adapters import Adapter, gpu_errors
from .shaders import compile_pipeline

if TYPE_CHECKING:
    from .program import WebGpuProgram

USAGE = wgpu.BufferUsage
DEFAULT_MEMORY_BYTES = 1_500_000_000
SMALLEST_MEMORY_BYTES = 16_000_000
COPY_THREADS = 6


class Range(NamedTuple):
    """Part of a buffer."""

    buffer: Any
    offset: int
    size: int


class Dispatch(NamedTuple):
    pipeline: Any
    bindings: dict[int, Any]
    """A buffer or a `Range` for each number. The shader uses all of them."""
    workgroups: tuple[int, int]


class WebGpuBackend:
    def __init__(self, device: Any, memory_bytes: int | None, checked: bool = False) -> None:
        """`checked` keeps the shader compiler's bounds checks."""
        self.device, self.adapter = device, Adapter.of(device.adapter)
        self.memory_bytes = memory_bytes or DEFAULT_MEMORY_BYTES
        self.binding_bytes: int = min(
            device.limits["max-storage-buffer-binding-size"], device.limits["max-buffer-size"]
        )
        self.threads = ThreadPoolExecutor(COPY_THREADS, thread_name_prefix="denoise-copy")
        self._checked, self._asked_bytes = checked, 0
        self.copier: object = None
        """The back end holds the copy pipeline, so that it outlives the images of one call."""
        self._pipelines: dict[Hashable, Any] = {}
        self._buffers: dict[str, Any] = {}
        self._bind_groups: dict[Hashable, Any] = {}

    def load(self, network: Network, precision: Precision) -> "WebGpuProgram":
        from .program import WebGpuProgram

        with gpu_errors(self.device):
            return WebGpuProgram(self, network, precision == "fast" and "shader-f16" in self.device.features)

    def shrink(self) -> bool:
        self.memory_bytes = min(self.memory_bytes, self._asked_bytes) // 2
        self.release()
        return self.memory_bytes >= SMALLEST_MEMORY_BYTES

    def release(self, prefix: str = "") -> None:
        """Free the buffers whose names begin so. The device finishes with them first."""
        self._bind_groups.clear()
        for name in [name for name in self._buffers if name.startswith(prefix)]:
            self._buffers.pop(name).destroy()

    def close(self) -> None:
        self.threads.shutdown()
        self.release()
        self._pipelines.clear()
        self.copier = None

    def pipeline(self, key: Hashable, name: str, emit: Callable[[], str], entry_point: str = "main") -> Any:
        if key not in self._pipelines:
            self._pipelines[key] = compile_pipeline(self.device, name, emit(), entry_point, self._checked)
        return self._pipelines[key]

    def reserve(self, needs: dict[str, tuple[int, int]]) -> dict[str, Any]:
        """Buffers by name, of at least these sizes and with these usages. They grow, and are kept."""
        self._asked_bytes = sum(size_bytes for size_bytes, _ in needs.values())
        sizes = {name: buffer.size for name, buffer in self._buffers.items()}
        grown = sizes | {name: max(size_bytes, sizes.get(name, 0)) for name, (size_bytes, _) in needs.items()}
        if grown != sizes:
            self._bind_groups.clear()
            if sum(grown.values()) > self.memory_bytes:  # other models and shapes have left large ones
                self.release()
        for name, (size_bytes, usage) in needs.items():
            if name in self._buffers and self._buffers[name].size < size_bytes:
                self._buffers.pop(name).destroy()
            if name not in self._buffers:
                self._buffers[name] = self.device.create_buffer(label=name, size=-(-size_bytes // 16) * 16, usage=usage)
        return self._buffers

    def submit(self, dispatches: Sequence[Dispatch], copies: Sequence[tuple[Any, Range]] = ()) -> None:
        """Run the dispatches, then fill each range from the start of its buffer."""
        encoder = self.device.create_command_encoder()
        compute = encoder.begin_compute_pass()
        for pipeline, bindings, workgroups in dispatches:
            compute.set_pipeline(pipeline)
            compute.set_bind_group(0, self._bind_group(pipeline, bindings))
            compute.dispatch_workgroups(*workgroups)
        compute.end()
        for source, target in copies:
            encoder.copy_buffer_to_buffer(source, 0, *target)
        # `finish` raises on a lost device, whereas `submit` would end the process.
        self.device.queue.submit([encoder.finish()])

    def _bind_group(self, pipeline: Any, bindings: dict[int, Any]) -> Any:
        key = pipeline, *bindings.values()
        if key not in self._bind_groups:
            entries = [
                {"binding": number, "resource": it._asdict() if isinstance(it, Range) else {"buffer": it}}
                for number, it in bindings.items()
            ]
            layout = pipeline.get_bind_group_layout(0)
            self._bind_groups[key] = self.device.create_bind_group(layout=layout, entries=entries)
        return self._bind_groups[key]
