"""Times the command on deep frames, beside the libraries' own reading and writing.

python benchmarks/deep.py [SECTION ...]
"""

import sys

import numpy as np
import OpenEXR
import OpenImageIO as oiio

from denoise.devices.engine import thread_count
from inputs import SIZES, render, write_parts
from measure import BALANCED, heading, process, row, run_sections

SELF = sys.executable, __file__, "--child"
SAMPLES = 10
KINDS = "tidy", "unsorted", "overlapping"


def frames(folder):
    """The network's time is taken to be the command's on the flat frame, with the same guides."""
    title = f"A deep 1080p frame of {SAMPLES} samples a pixel: half RGBA, Z, ZBack and an ID, ZIPS, with flat guides"
    heading(title, "Samples", "Program", "s", "CPU s", "MB", "CPU s beyond the flat frame, over the library's")
    color, albedo, normal = render(SIZES["1080p"])
    for name, image in ("flat", color), ("albedo", albedo), ("normal", normal):
        write_parts(folder / f"{name}.exr", {"": {c: image[..., n].astype(np.float16) for n, c in enumerate("RGB")}})
    source, output = folder / "deep.exr", folder / "output.exr"
    options = "--albedo", folder / "albedo.exr", "--normal", folder / "normal.exr", "-o", output, "--overwrite"
    process(*BALANCED, folder / "flat.exr", *options)  # This compiles the kernels.
    seconds, mb, flat_cpu = process(*BALANCED, folder / "flat.exr", *options)
    row("flat", "denoise", f"{seconds:.1f}", f"{flat_cpu:.1f}", f"{mb:.0f}", "")
    for kind in KINDS:
        process(*SELF, "write_frame", source, kind)
        ours = process(*BALANCED, source, *options)
        row(kind, "denoise", f"{ours[0]:.1f}", f"{ours[2]:.1f}", f"{ours[1]:.0f}", "")
        for library, child in ("OpenEXR", "copy_with_openexr"), ("OpenImageIO", "copy_with_openimageio"):
            seconds, mb, cpu = process(*SELF, child, source, output)
            row(kind, library, f"{seconds:.1f}", f"{cpu:.1f}", f"{mb:.0f}", f"{(ours[2] - flat_cpu) / cpu:.2f}")


def write_frame(path, kind):
    """Nine layers of fog lie before a surface. In an overlapping frame, each reaches into the next two."""
    color, random = render(SIZES["1080p"])[0], np.random.default_rng(0)
    shape = *color.shape[:2], SAMPLES
    alpha = random.random(shape, np.float32) / 10
    alpha[..., -1] = 1
    front = np.cumsum(random.random(shape, np.float32) + 0.5, axis=2)
    channels = {c: (color[..., n, None] * alpha).astype(np.float16) for n, c in enumerate("RGB")}
    channels |= {
        "A": alpha.astype(np.float16),
        "Z": front,
        "id": np.broadcast_to(np.arange(SAMPLES, dtype="u4"), shape),
    }
    channels["ZBack"] = front + np.where(alpha < 1, np.float32(2 if kind == "overlapping" else 0.4), np.float32(0))
    order = np.arange(SAMPLES) if kind == "tidy" else random.permutation(SAMPLES)
    nested = {
        name: np.fromiter(np.ascontiguousarray(it[..., order]).reshape(-1, SAMPLES), object).reshape(shape[:2])
        for name, it in channels.items()
    }
    OpenEXR.set_global_thread_count(thread_count(None))
    OpenEXR.File({"type": OpenEXR.deepscanline, "compression": OpenEXR.ZIPS_COMPRESSION}, nested).write(path)


def copy_with_openexr(source, output):
    OpenEXR.set_global_thread_count(thread_count(None))
    OpenEXR.File(source, separate_channels=True).write(output)


def copy_with_openimageio(source, output):
    reader, writer = oiio.ImageInput.open(source), oiio.ImageOutput.create(output)
    samples = reader.read_native_deep_image()
    assert writer.open(output, reader.spec()) and writer.write_deep_image(samples) and writer.close()


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        globals()[sys.argv[2]](*sys.argv[3:])
    else:
        run_sections([frames], __doc__)
