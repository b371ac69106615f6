"""Compiles WGSL into pipelines."""

from typing import Any

from wgpu.backends.wgpu_native import GPUShaderModule, ffi, lib
from wgpu.backends.wgpu_native._api import libf

from ..dump import dump


def compile_pipeline(device: Any, name: str, source: str, entry_point: str, checked: bool) -> Any:
    dump(f"{name}.wgsl", source)
    module = (
        device.create_shader_module(label=name, code=source) if checked else _unchecked_module(device, name, source)
    )
    return device.create_compute_pipeline(
        label=name, layout="auto", compute={"module": module, "entry_point": entry_point}
    )


def _unchecked_module(device: Any, name: str, source: str) -> Any:
    """Compile without naga's bounds checks and loop counters. wgpu-py keeps this private, hence its pinned version."""
    text = ffi.new("char[]", source.encode())
    code = {"data": text, "length": len(text) - 1}
    wgsl = ffi.new("WGPUShaderSourceWGSL *", {"chain": {"sType": lib.WGPUSType_ShaderSourceWGSL}, "code": code})
    descriptor = ffi.new("WGPUShaderModuleDescriptor *", {"nextInChain": ffi.cast("WGPUChainedStruct *", wgsl)})
    return GPUShaderModule(name, libf.wgpuDeviceCreateShaderModuleTrusted(device._internal, descriptor, 0), device)
