"""Intel's own library, from the pyoidn wheel, through its C API: the oracle in tests and the peer in benchmarks."""

import ctypes
import importlib.util
import sys
from pathlib import Path

import numpy as np

ROOT = Path(importlib.util.find_spec("pyoidn").origin).parent / "oidn"
COMMAND = ROOT / "bin" / "oidnDenoise"
LIBRARIES = {
    "linux": ["lib/libOpenImageDenoise.so.2"],
    "darwin": ["lib/libOpenImageDenoise.2.dylib"],
    "win32": ["bin/tbb12.dll", "bin/OpenImageDenoise_core.dll", "bin/OpenImageDenoise.dll"],
}
"""The last has the C API, and needs those before it."""
CPU, CUDA = 1, 3
HALF_FORMATS = 256
QUALITIES = {"fast": 4, "balanced": 5, "high": 6}
# For each of our modes: the filter, the role of the first image, and the flags.
MODES = {
    "hdr": ("RT", "color", {"hdr": 1}),
    "ldr": ("RT", "color", {}),
    "srgb": ("RT", "color", {"srgb": 1}),
    "albedo": ("RT", "albedo", {}),
    "normal": ("RT", "normal", {}),
    "lightmap": ("RTLightmap", "color", {}),
    "directional": ("RTLightmap", "color", {"directional": 1}),
}


class Oidn:
    def __init__(self, threads=0, device=CPU):
        self.lib = lib = [ctypes.CDLL(str(ROOT / name)) for name in LIBRARIES[sys.platform]][-1]
        lib.oidnNewDevice.restype = lib.oidnNewFilter.restype = ctypes.c_void_p
        self.device = ctypes.c_void_p(lib.oidnNewDevice(device))
        if device == CPU:
            lib.oidnSetDeviceInt(self.device, b"numThreads", threads)
            lib.oidnSetDeviceBool(self.device, b"setAffinity", False)
        lib.oidnCommitDevice(self.device)

    def __call__(self, *images, **options):
        """Denoise once, with our names for the options."""
        with Filter(self, *images, **options) as prepared:
            return prepared()

    def as_in_blender(self, color, albedo, normal):
        """What ticking Denoise computes: the large model, after prefiltering both guides."""
        guides = self(albedo, mode="albedo", quality="high"), self(normal, mode="normal", quality="high")
        return self(color, *guides, quality="high", guides="clean")


class Filter:
    """A committed filter over fixed images. Calling it runs it."""

    def __init__(
        self, oidn, *images, mode="hdr", quality="balanced", guides="noisy", scale=None, weights=None, addresses=None
    ):
        """`addresses` are those of the images' twins on a GPU, and of the output there."""
        self.oidn, lib = oidn, oidn.lib
        kind, first, flags = MODES[mode]
        self.images = dict(zip((first, "albedo", "normal"), map(np.ascontiguousarray, images), strict=False))
        self.images["output"] = np.empty_like(self.images[first])
        self.handle = ctypes.c_void_p(lib.oidnNewFilter(oidn.device, kind.encode()))
        addresses = addresses or [image.ctypes.data for image in self.images.values()]
        for (name, image), address in zip(self.images.items(), addresses, strict=True):
            height, width, channels = image.shape
            layout = channels + HALF_FORMATS * (image.dtype == np.float16)
            sizes = map(ctypes.c_size_t, (width, height, 0, 0, 0))
            lib.oidnSetSharedFilterImage(self.handle, name.encode(), ctypes.c_void_p(address), layout, *sizes)
        for name, value in (flags | {"quality": QUALITIES[quality], "cleanAux": guides == "clean"}).items():
            lib.oidnSetFilterInt(self.handle, name.encode(), int(value))
        if scale is not None:
            lib.oidnSetFilterFloat(self.handle, b"inputScale", ctypes.c_float(scale))
        if weights is not None:
            self.weights = weights
            lib.oidnSetSharedFilterData(self.handle, b"weights", weights, ctypes.c_size_t(len(weights)))
        lib.oidnCommitFilter(self.handle)

    def __call__(self):
        self.oidn.lib.oidnExecuteFilter(self.handle)
        message = ctypes.c_char_p()
        if self.oidn.lib.oidnGetDeviceError(self.oidn.device, ctypes.byref(message)):
            raise RuntimeError(message.value.decode())
        return self.images["output"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.oidn.lib.oidnReleaseFilter(self.handle)
