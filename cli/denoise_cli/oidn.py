"""`denoise oidn`: takes the command line of Intel's oidnDenoise, so that scripts can switch."""

import argparse
from pathlib import Path

import numpy as np

import denoise
from denoise import DenoiseError, OptionError
from denoise.files.job import check_output, write_errors
from denoise.files.selection import Request, Selector
from denoise.formats import registry
from denoise.formats.picture import Raster
from denoise.images import Array
from denoise.modes import Stored
from denoise.options import Mode, Quality
from denoise_kernels.expressions import SAMPLE, evaluate
from denoise_kernels.pixels import SRGB
from denoise_weights.atomic import replacing

from .output import Bar, say
from .weights import with_weights

QUALITIES: dict[str, Quality] = {
    "default": "high", "h": "high", "high": "high", "b": "balanced", "balanced": "balanced", "f": "fast", "fast": "fast"
}  # fmt: skip
TYPES = {
    name: kind for kind, names in (("float32", "f float fp32"), ("float16", "h half fp16")) for name in names.split()
}
DEVICES = {"default": "auto", "0": "auto", "cpu": "cpu"}


def _parser(prog: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog, description="Takes oidnDenoise's flags, and gives its result.", allow_abbrev=False
    )

    def add(names: str, **settings: object) -> None:
        """oidnDenoise takes every flag with one dash or two."""
        parser.add_argument(*(dashes + name for name in names.split() for dashes in ("--", "-")), **settings)  # type: ignore[arg-type]

    add("device d", type=str.lower, choices=DEVICES, default="default")
    add("filter f", choices=("RT", "RTLightmap"), default="RT")
    for names in ("hdr", "ldr", "dir", "albedo alb", "normal nrm", "output out o", "reference ref r", "weights w"):
        add(names, type=Path, metavar="FILE")
    add("srgb", action="store_true")
    add("clean_aux clean-aux cleanAux cleanaux", action="store_true")
    add("input_scale input-scale inputScale inputscale is", type=float, metavar="X")
    add("maxerror maxError", type=float, default=0.003, metavar="X")
    add("type t", type=str.lower, choices=TYPES)
    add("quality q", type=str.lower, choices=QUALITIES, default="default")
    add("threads", type=int, metavar="N")
    add("maxmem maxMemoryMB", type=int, metavar="MB")
    add("list_devices list-devices ld", action="store_true")
    for names in ("affinity", "buffer", "n", "verbose v"):
        add(names, metavar="X", help="accepted and ignored")
    add("inplace", action="store_true", help="accepted and ignored")
    return parser


def _mode(flags: argparse.Namespace) -> Mode:
    if flags.filter == "RTLightmap":
        return "directional" if flags.dir else "lightmap"
    if flags.hdr and flags.srgb:
        raise OptionError("--hdr contradicts --srgb; drop one of them")
    if flags.hdr or flags.ldr or flags.dir:
        return "hdr" if flags.hdr else "srgb" if flags.srgb else "ldr"
    if flags.albedo and flags.normal:
        raise OptionError("without --hdr or --ldr, give only one of --alb and --nrm")
    return "albedo" if flags.albedo else "normal"


def _read(path: Path, dtype: str | None, signed: bool = False, decode: bool = True) -> Array:
    picture = registry.open_picture(path)
    images = [layer for layer in picture.layers if layer.colors]
    layer = images[0] if len(images) == 1 else Selector(picture, Request(), {}, None).targets()[0].source
    pixels = picture.read(layer)[..., :3]
    if pixels.dtype.kind == "u":
        pixels = evaluate(Stored(pixels.dtype, signed, picture.srgb and decode).value(), pixels)
    with np.errstate(over="ignore"):
        return pixels.astype(dtype or pixels.dtype, copy=False)


def app(arguments: list[str], prog_name: str) -> None:
    parser = _parser(prog_name)
    flags = parser.parse_args(arguments)
    if flags.list_devices:
        print("Device 0\n  Type: CPU")
        return
    color = flags.hdr or flags.ldr or flags.dir
    if not (color or (flags.filter == "RT" and (flags.albedo or flags.normal))):
        parser.error("give an input image")
    mode, dtype = _mode(flags), TYPES.get(flags.type)
    signed = mode in ("normal", "directional")
    if flags.output:
        check_output(flags.output, overwrite=True)
    image = _read(color or flags.albedo or flags.normal, dtype, signed, decode=not flags.srgb)
    guided = mode in ("hdr", "ldr", "srgb")  # the lightmap filter ignores guides, which Godot passes all the same
    albedo = _read(flags.albedo, dtype) if guided and flags.albedo else None
    normal = _read(flags.normal, dtype, signed=True) if guided and flags.normal else None
    encoded_albedo = mode == "albedo" and flags.srgb
    if encoded_albedo:
        image = evaluate(SRGB.inverse(SAMPLE.nan_to_zero()), image)

    with (
        Bar() as bar,
        denoise.Denoiser(
            device=DEVICES[flags.device],  # type: ignore[arg-type]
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
    if flags.output:
        name = registry.output_format(flags.output)
        as_they_are = flags.srgb and registry.FORMATS[name].capacity.types[0].startswith("uint")
        stored = (
            evaluate(Stored(np.dtype("uint16")).number(SAMPLE, True), result).astype("uint16")
            if as_they_are
            else result
        )
        with write_errors(flags.output), replacing(flags.output) as file:
            file.writelines(registry.encode(name, Raster(stored, srgb=as_they_are), signed))
    if flags.reference:
        _verify(result, _read(flags.reference, None, signed, decode=not flags.srgb), flags)


def _verify(result: Array, reference: Array, flags: argparse.Namespace) -> None:
    if reference.shape != result.shape:
        raise DenoiseError(f"the reference {flags.reference} has another size than the result")
    reference = reference.astype(np.float32)
    error = float(np.mean(abs(result - reference) / (abs(reference) + 0.01)))
    say(f"Mean relative error against {flags.reference}: {error:.3g}")
    if not error <= flags.maxerror:
        raise DenoiseError(f"the result differs from {flags.reference} by more than --maxerror {flags.maxerror:g}")
