"""What the file system and the environment tell about GPU drivers. Nothing here loads one."""

import os
import platform
import socket
import sys
from contextlib import suppress
from pathlib import Path

from .discovery import Kind

ROOT = Path("/")
NVIDIA_VERSION = "proc/driver/nvidia/version"
DEVICE_FILES: dict[Kind, tuple[str, ...]] = {
    "cuda": (NVIDIA_VERSION, "dev/nvidia[0-9]*", "dev/nvgpu", "dev/nvhost-gpu", "dev/dxg"),
    "gpu": ("dev/dri/renderD*", "dev/mali*", "dev/kgsl*"),
}
"""On Linux, a GPU is reached through one of these. Vulkan can also use those that CUDA uses."""
VULKAN_OVERRIDES = "VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES"
DRIVER_FILES: dict[Kind, tuple[str, ...]] = {
    "cuda": ("usr/lib/wsl/lib/libcuda.so.1",),
    "gpu": ("usr/share/vulkan/icd.d/*.json", "etc/vulkan/icd.d/*.json"),
}
"""An update of the driver replaces these."""


def may_have(kind: Kind) -> bool:
    """False if the machine certainly has no such GPU, so that no worker need look."""
    if sys.platform != "linux":
        return kind == "gpu" or bool(_windows_cuda_library())
    return bool(_device_files("cuda")) or (
        kind == "gpu" and (bool(_device_files("gpu")) or any(map(os.environ.get, VULKAN_OVERRIDES)))
    )


def may_have_several_cards() -> bool:
    """False if CUDA certainly sees fewer than two cards."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES", ",")
    return may_have("cuda") and "," in visible and len(_matching("dev/nvidia[0-9]*")) != 1


def version(kind: Kind) -> str:
    """A text that changes when the driver is updated, as far as that can be seen from outside it."""
    stamps: list[object] = [platform.release(), platform.mac_ver()[0]]  # Metal's driver is a part of macOS
    with suppress(OSError):
        stamps.append((ROOT / NVIDIA_VERSION).read_bytes())
    for path in *_matching(*DRIVER_FILES[kind]), *_windows_cuda_library():
        with suppress(OSError):
            stamps.append((path.name, path.stat().st_size, path.stat().st_mtime_ns))
    return repr(stamps)


def surroundings() -> str:
    """A text for all that decides which GPUs a process sees. Several machines may share one cache."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith(("CUDA_", "VK_", "WGPU_")))
    return repr((socket.gethostname(), settings, _device_files("cuda"), _device_files("gpu")))


def _device_files(kind: Kind) -> list[Path]:
    return _matching(*DEVICE_FILES[kind])


def _matching(*patterns: str) -> list[Path]:
    found: list[Path] = []
    for pattern in patterns:
        with suppress(OSError):  # a sandbox may forbid looking
            found += sorted((ROOT / pattern).parent.glob(Path(pattern).name))
    return found


def _windows_cuda_library() -> list[Path]:
    library = Path(os.environ.get("SYSTEMROOT", ""), "System32", "nvcuda.dll")
    return [library] if sys.platform == "win32" and library.exists() else []
