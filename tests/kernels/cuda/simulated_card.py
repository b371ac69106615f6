"""A stand-in for the driver library. Device memory is host memory, and launches run in Triton's interpreter.

It gets only what the real library would: ctypes values, and code from the archive. It also enforces rules of the
real one that the back end could break: a current context, bounds, and no use of what was released.
"""

import ctypes
import itertools
import threading
from types import SimpleNamespace

import numpy as np
import simulated_ring
import triton.language as tl
from triton.runtime import interpreter

from denoise_kernels.cuda import archive, driver
from denoise_kernels.cuda.launch import Constants, Descriptor, Long, Pointer
from denoise_kernels.cuda.sources import images, plain

GUARD_BYTES, JUNK = 1024, 0xFF
"""The junk reads as NaN in every float type."""


def _typed(value, dtype, kind):
    return tl.tensor(interpreter.TensorHandle(np.array([value], dtype), kind), kind)


def _arguments(template, values):
    """The raw parameters, in the structure that the kernel was compiled for."""
    if isinstance(template, tuple):
        return tuple(_arguments(item, values) for item in template)
    if isinstance(template, Constants):
        return template
    raw = next(values)
    if isinstance(template, Pointer):
        address = int.from_bytes(raw, "little")
        assert address % 16 == 0, "the compiler was promised aligned pointers"
        return _typed(address, np.uint64, tl.pointer_type({"fp16": tl.float16, "fp32": tl.float32}[template.element]))
    number = int.from_bytes(raw, "little", signed=True)
    return _typed(number, np.int64, tl.int64) if isinstance(template, Long) else _typed(number, np.int32, tl.int32)


def _ring_arguments(template, values, objects):
    if isinstance(template, tuple):
        return tuple(_ring_arguments(item, values, objects) for item in template)
    if isinstance(template, Constants):
        return template
    number = int.from_bytes(next(values)[:8], "little")
    if isinstance(template, Descriptor):
        tensor_map = objects[number]
        sizes = [int.from_bytes(next(values), "little") for _ in 2 * template.shape]
        assert sizes == [*tensor_map.shape, *(stride // 2 for stride in tensor_map.strides)]
        return tensor_map
    return simulated_ring.Floats(number) if isinstance(template, Pointer) else number


class Library:
    def __init__(self, launches, monkeypatch, cards=1, capability=86):
        """`launches` is a launch for each family and key, as the archive was built from."""
        self.launches, self.cards, self.capability = launches, cards, capability
        self.calls, self.memory, self.objects, self.fail = [], {}, {}, {}
        self.execute = True
        """Whether kernels really run, or the names of those that do."""
        self.largest_bytes, self.free_bytes, self.retained = 1 << 40, 8 << 30, [0] * cards
        self._handles, self._thread = itertools.count(0x100), threading.local()
        self._running = threading.Lock()
        self._patch_interpreter(monkeypatch)

    def _patch_interpreter(self, monkeypatch):
        executor, builder, patch = (
            interpreter.GridExecutor,
            interpreter.InterpreterBuilder,
            interpreter._patch_lang_tensor,
        )
        monkeypatch.setattr(executor, "_init_args_hst", lambda _, args, kwargs: (args, kwargs))
        monkeypatch.setattr(executor, "_restore_args_dev", lambda *_: None)

        def with_index(tensor, scope):  # its loop bounds need this under numpy 2.4
            patch(tensor, scope)
            scope.set_attr(tensor, "__index__", lambda x: x.handle.data.item())

        monkeypatch.setattr(interpreter, "_patch_lang_tensor", with_index)
        for name, mask_at in ("create_masked_load", 1), ("create_masked_store", 2):
            access = getattr(builder, name)

            def checked(this, *args, access=access, mask_at=mask_at, **options):
                touched = args[0].data[np.broadcast_to(args[mask_at].data != 0, args[0].data.shape)]
                if touched.size:
                    self._check_range(int(touched.min()), int(touched.max()) + 1)
                return access(this, *args, **options)

            monkeypatch.setattr(builder, name, checked)

    def _check_range(self, start, stop):
        assert any(base <= start and stop <= base + len(block) for base, block in list(self.memory.items())), (
            "out of bounds"
        )

    def __getattr__(self, symbol):
        name = symbol.removeprefix("cu")
        method = getattr(type(self), f"_{name.removesuffix('_v2')}", lambda *_: None)

        def function(*arguments):
            if name != "GetErrorName":
                for kind, argument in zip(function.argtypes, arguments, strict=True):
                    kind.from_param(argument)
                contextless = name.startswith(("Init", "Driver", "Device", "CtxPush"))
                assert contextless or getattr(self._thread, "depth", 0), f"{name} needs a current context"
            self.calls.append(name)
            if name in self.fail:
                return self.fail[name]
            result = method(self, *arguments)
            if isinstance(result, Exception):
                return result.args[0]
            if result is not None:
                arguments[0]._obj.value = result
            return 0

        return function

    def _new(self, thing=None):
        self.objects[handle := next(self._handles)] = thing
        return handle

    def _GetErrorName(self, code, text):
        text._obj.value = b"CUDA_ERROR_SIMULATED"

    def _DriverGetVersion(self, _):
        return 12_080

    def _DeviceGetCount(self, _):
        return self.cards

    def _DeviceGet(self, _, ordinal):
        return ordinal

    def _DeviceGetName(self, name, _size, ordinal):
        name.value = b"Simulated card"

    def _DeviceGetAttribute(self, _, number, _ordinal):
        major, minor = divmod(self.capability, 10)
        return {driver.MULTIPROCESSOR_COUNT: 2, driver.CAPABILITY_MAJOR: major, driver.CAPABILITY_MINOR: minor}[number]

    def _DevicePrimaryCtxRetain(self, _, ordinal):
        self.calls.append(f"context {ordinal}")
        self.retained[ordinal] += 1
        return 1 + ordinal

    def _DevicePrimaryCtxRelease(self, ordinal):
        self.retained[ordinal] -= 1

    def _CtxPushCurrent(self, context):
        assert self.retained[context - 1] > 0, "the context was released"
        self._thread.depth = getattr(self._thread, "depth", 0) + 1

    def _CtxPopCurrent(self, _):
        self._thread.depth -= 1

    def _StreamCreate(self, *_):
        return self._new()

    def _MemGetInfo(self, *_):
        return self.free_bytes

    def _MemAlloc(self, _, size_bytes):
        if size_bytes > self.largest_bytes:
            return MemoryError(driver.OUT_OF_MEMORY)
        return self.allocate(size_bytes).ctypes.data

    def _MemAllocHost(self, _, size_bytes):
        return self.allocate(size_bytes).ctypes.data

    def allocate(self, size_bytes):
        raw = np.full(size_bytes + 2 * GUARD_BYTES, JUNK, np.uint8)
        block = raw[GUARD_BYTES - raw.ctypes.data % 512 :][:size_bytes]
        self.memory[block.ctypes.data] = block
        return block

    def _MemFree(self, address):
        del self.memory[address]

    _MemFreeHost = _MemFree

    def _MemsetD8Async(self, address, value, count, _stream):
        self._check_range(address, address + count)
        ctypes.memset(address, value, count)

    def _MemsetD32Async(self, address, value, count, _stream):
        self.memory[address].view(np.uint32)[:count] = value

    def _MemcpyHtoDAsync(self, device, host, size_bytes, _stream):
        self._check_range(device, device + size_bytes)
        ctypes.memmove(device, host, size_bytes)

    def _MemcpyDtoHAsync(self, host, device, size_bytes, _stream):
        self._check_range(device, device + size_bytes)
        ctypes.memmove(host, device, size_bytes)

    def _ModuleLoadData(self, _, code):
        return self._new(self.launches[code])

    def _ModuleGetFunction(self, _, module, name):
        launch, entry = self.objects[module]
        assert launch.kernel == name.decode()
        compiled = archive.manifest().kernels[entry]
        return self._new(SimpleNamespace(module=module, launch=launch, compiled=compiled, allowed=48 << 10))

    def _FuncSetAttribute(self, function, number, value):
        self.objects[function].allowed = value

    def _TensorMapEncodeTiled(self, tensor_map, _type, rank, address, shape, strides, box, _steps, _, swizzle, *_rest):
        """The documented conditions."""
        assert ctypes.addressof(tensor_map) % 64 == 0 and address % 16 == 0
        assert all(size > 0 for size in shape) and all(stride % 16 == 0 for stride in strides[: rank - 1])
        assert all(0 < size <= 256 for size in box) and 2 * box[0] == 16 << swizzle
        described = simulated_ring.TensorMap(address, shape[::-1], (*strides[: rank - 1][::-1], 2), box[::-1])
        self._check_range(address, address + 2 + int(np.dot(np.subtract(described.shape, 1), described.strides)))
        tensor_map[:8] = self._new(described).to_bytes(8, "little")

    def _LaunchKernelEx(self, config, function, parameters, _):
        assert config.stream in self.objects, "the stream was destroyed"
        self._run(*self._bound(config, function, parameters))

    def _bound(self, config, function, parameters):
        function, grid = self.objects[function], tuple(config.grid)
        assert function.module in self.objects, "the module was unloaded"
        assert min(grid) > 0 and max(grid[1:]) <= 65_535
        assert config.block[0] == function.compiled.threads and config.shared_bytes <= function.allowed
        sizes = function.compiled.parameter_bytes
        return function.launch, grid, [ctypes.string_at(parameters[n], size) for n, size in enumerate(sizes)]

    def _run(self, launch, grid, values):
        self.calls.append(launch.kernel)
        if self.execute is True or launch.kernel in (self.execute or ()):
            if launch.kernel == "conv_ring":
                return simulated_ring.run(grid, _ring_arguments(launch.arguments, iter(values), self.objects))
            kernel = getattr(plain, launch.kernel, None) or getattr(images, launch.kernel)
            with self._running, np.errstate(all="ignore"):
                kernel[grid](*_arguments(launch.arguments, iter(values)))

    def _GraphCreate(self, *_):
        return self._new({})

    def _GraphAddKernelNode(self, _, graph, after, count, node):
        bound = self._bound(node, node.function, node.parameters)
        self.objects[graph][handle := next(self._handles)] = bound, [after.value] if count else []
        return handle

    def _GraphAddDependencies(self, graph, before, node, edge, _count):
        (launch, *_), dependencies = self.objects[graph][node.value]
        assert bytes(edge) == bytes([1, 0, 1, 0, 0, 0, 0, 0]) and not dependencies
        assert launch.kernel == "conv_ring", "only that kernel waits for its input itself"
        dependencies.append(before.value)

    def _GraphInstantiateWithFlags(self, _, graph, _flags):
        nodes = self.objects[graph]
        assert [after for _, after in nodes.values()] == [[], *([node] for node in nodes)][:-1], "layers would race"
        return self._new([bound for bound, _ in nodes.values()])

    def _GraphLaunch(self, graph, _stream):
        for recorded in self.objects[graph]:
            self._run(*recorded)

    def _destroy(self, handle):
        del self.objects[handle]

    _GraphDestroy = _GraphExecDestroy = _StreamDestroy = _ModuleUnload = _destroy
