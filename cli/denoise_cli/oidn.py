"""`denoise oidn`: takes the command line of Intel's oidnDenoise, so that scripts can switch."""

import argparse
import atexit
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

import denoise
from denoise import DenoiseError, OptionError
from denoise.arrays.checks import Array
from denoise.arrays.samples import SampleFormat
from denoise.files.marks import lone_mark
from denoise.files.plain import read_values
from denoise.formats import registry
from denoise.formats.output import check_output, write_errors
from denoise.formats.picture import Pieces, Raster
from denoise.options import Mode, Quality
from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.pixels import SRGB
from denoise_weights.atomic import remove_leftovers, replacing

from .output import Bar, printable, say
from .weights import with_weights

if TYPE_CHECKING:
    from denoise.devices.listing import DeviceInfo

QUALITIES: dict[str, Quality] = {
    "default": "high", "h": "high", "high": "high", "b": "balanced", "balanced": "balanced", "f": "fast", "fast": "fast"
}  # fmt: skip
TYPES = {
    name: kind for kind, names in (("float32", "f float fp32"), ("float16", "h half fp16")) for name in names.split()
}
DEVICES = {"default": "auto", "cpu": "cpu", "cuda": "cuda"} | dict.fromkeys(("hip", "sycl", "metal"), "gpu")
MAX_ERROR, MAX_SIGNED_ERROR = 0.003, 0.05
"""oidnDenoise's defaults for --maxerror."""


class _Color(argparse.Action):
    """--hdr, --ldr and --dir all name the colour image, and the last one counts."""

    def __call__(self, parser: object, flags: argparse.Namespace, path: object, option: str | None = None) -> None:
        flags.color = path
        if self.dest == "dir":
            flags.dir = True
        else:
            flags.hdr = self.dest == "hdr"


def _parser(prog: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog, description="Takes oidnDenoise's flags in all their spellings, and gives its result.", allow_abbrev=False
    )

    def add(names: str, **settings: Any) -> None:
        """oidnDenoise takes every flag with one dash or two. The help shows only the first spelling."""
        first, *others = (dashes + name for name in names.split() for dashes in ("--", "-"))
        settings.update(dest=parser.add_argument(first, **settings).dest, help=argparse.SUPPRESS)
        parser.add_argument(*others, **settings)

    add("device dev d", type=str.lower, default="default", help=f"{', '.join(DEVICES)}, or a number from --ld")
    add("filter f", choices=("RT", "RTLightmap"), default="RT")
    parser.set_defaults(color=None)
    for names, kind in ("hdr", "from 0 up"), ("ldr", "in 0..1"), ("dir", "as a directional lightmap"):
        add(names, type=Path, metavar="FILE", action=_Color, help=f"the colour, {kind}")
    for names in ("albedo alb", "normal nrm", "output out o", "reference ref r", "weights w"):
        add(names, type=Path, metavar="FILE")
    add("srgb", action="store_true", help="the colour has the sRGB curve")
    add("clean_aux clean-aux cleanAux cleanaux", action="store_true", help="the guides hold no noise")
    add("input_scale input-scale inputScale inputscale is", type=float, metavar="X", help="in place of auto exposure")
    add("maxerror maxError max_error maxerr", type=float, metavar="X", help="allowed against the reference")
    add("type t", type=str.lower, choices=TYPES, help="what the images are converted to")
    add("quality q", type=str.lower, choices=QUALITIES, default="default")
    add("threads", type=int, metavar="N")
    add("maxmem maxMemoryMB", type=int, metavar="MB")
    add("list_devices list-devices listDevices listdevices ld", action="store_true")
    for names in ("affinity", "buffer", "n", "verbose v"):
        add(names, metavar="X", help="accepted and ignored")
    add("inplace", action="store_true", help="accepted and ignored")
    return parser


def _numbered_devices() -> "list[DeviceInfo]":
    """OIDN numbers its devices with the likely fastest first."""
    from denoise.devices.engine import device_errors
    from denoise.devices.listing import list_devices

    with device_errors():
        cpu, *gpus = list_devices()
    return [*(gpu for gpu in gpus if gpu.candidate), cpu]


def _device(name: str) -> str:
    known = DEVICES if name in DEVICES else {str(n): found.device for n, found in enumerate(_numbered_devices())}
    if name not in known:
        raise OptionError(f"there is no device {name!r}; choose from {', '.join(DEVICES | known)}")
    return known[name]


def _mode(flags: argparse.Namespace) -> Mode:
    if flags.filter == "RTLightmap":
        return "directional" if flags.dir else "lightmap"
    if flags.hdr and flags.srgb:
        raise OptionError("--hdr contradicts --srgb; drop one of them")
    if flags.color:
        return "hdr" if flags.hdr else "srgb" if flags.srgb else "ldr"
    if flags.albedo and flags.normal:
        raise OptionError("without --hdr or --ldr, give only one of --alb and --nrm")
    if flags.normal and flags.srgb:
        raise OptionError("a normal has no curve; drop --srgb")
    return "albedo" if flags.albedo else "normal"


def app(arguments: list[str], prog_name: str) -> None:
    parser = _parser(prog_name)
    flags = parser.parse_args(arguments)
    if flags.list_devices:
        for number, device in enumerate(_numbered_devices()):
            print(f"Device {number}\n  Name: {printable(device.name)}\n  Type: {device.device}")
        return
    if not (flags.color or (flags.filter == "RT" and (flags.albedo or flags.normal))):
        parser.error("give an input image")
    mode, dtype = _mode(flags), TYPES.get(flags.type)
    signed = mode in ("normal", "directional")
    if flags.output:
        atexit.register(remove_leftovers, [Path(os.path.realpath(flags.output))])  # should we stop while writing
        if not _is_ppm(flags.output):
            registry.output_format(flags.output)
        check_output(flags.output, overwrite=True)
    image = read_values(flags.color or flags.albedo or flags.normal, dtype, signed, decode=not flags.srgb)
    guided = mode in ("hdr", "ldr", "srgb")  # the lightmap filter ignores guides, which Godot passes all the same
    albedo = read_values(flags.albedo, dtype) if guided and flags.albedo else None
    normal = read_values(flags.normal, dtype, signed=True) if guided and flags.normal else None
    encoded_albedo = mode == "albedo" and flags.srgb
    if encoded_albedo:
        image = evaluate(SRGB.inverse(SAMPLE.nan_to_zero()), image)

    with (
        Bar() as bar,
        denoise.Denoiser(
            device=_device(flags.device),
            quality=QUALITIES[flags.quality],
            guides="clean" if flags.clean_aux else "noisy",
            mode=mode,
            exact=True,
            weights=flags.weights,
            scale=None if flags.input_scale is None or np.isnan(flags.input_scale) else flags.input_scale,
            threads=flags.threads if (flags.threads or 0) > 0 else None,
            max_memory_mb=max(flags.maxmem, 32) if flags.maxmem is not None and flags.maxmem >= 0 else None,
            download_progress=bar.download,
        ) as denoiser,
    ):
        result = with_weights(lambda: denoiser(image, albedo, normal, progress=bar.following("Denoising")))
    if encoded_albedo:
        result = evaluate(SRGB.forward(SAMPLE), result)
    if flags.reference:
        limit = flags.maxerror if flags.maxerror is not None else MAX_SIGNED_ERROR if signed or flags.dir else MAX_ERROR
        _verify(result, read_values(flags.reference, dtype, signed, decode=not flags.srgb), flags.reference, limit)
    if flags.output:
        with write_errors(flags.output):
            pieces = _encode(flags.output, result, flags.srgb, signed)
            with replacing(flags.output) as file:
                file.writelines(pieces)


def _is_ppm(path: Path) -> bool:
    return path.suffix.lower() == ".ppm"


def _encode(path: Path, image: Array, srgb: bool, signed: bool) -> Pieces:
    """If `srgb` is set, the values have their curve already."""
    if _is_ppm(path):  # the one integer format of oidnDenoise, which rounds down
        value = SAMPLE.nan_to_zero().at_least(0).at_most(1)
        levels = evaluate((value if srgb else SRGB.forward(value)) * 255, image).astype(np.uint8)
        height, width, channels = image.shape
        return [f"P{6 if channels == 3 else 5}\n{width} {height}\n255\n".encode(), levels.tobytes()]
    name, mark = registry.output_format(path), lone_mark(f"denoise {denoise.__version__}, as oidnDenoise")
    if srgb and registry.FORMATS[name].capacity.types[0] == "uint8":
        levels = evaluate(SampleFormat(np.dtype(np.uint8)).number(SAMPLE, True), image).astype(np.uint8)
        return registry.encode(name, Raster(levels, srgb=True), mark=mark)
    return registry.encode(name, Raster(image), signed, mark=mark)


def _verify(result: Array, reference: Array, path: Path, limit: float) -> None:
    """Judges as oidnDenoise does: by the mean symmetric error, and by any one value that is far off."""
    if reference.shape != result.shape:
        raise DenoiseError(f"the reference {path} has another size than the result")
    ours, theirs = result.astype(np.float32), reference.astype(np.float32)
    with np.errstate(all="ignore"):
        absolute = abs(ours - theirs)
        relative = absolute / (abs(ours) + abs(theirs) + 0.01)
    error, outliers = float(relative.mean()), np.count_nonzero((absolute > 0.02) & (relative > 0.05))
    say(f"Against {path}: mean error {error:.3g}, {outliers} values far off")
    if outliers or not error <= limit:
        raise DenoiseError(
            f"the result does not match {path}; it may have no value far off, and --maxerror is {limit:g}"
        )
