"""What features cost beside a plain call of the base model: `python benchmarks/features.py [SECTION]`."""

import shutil
import time
from functools import partial
from unittest import mock

import numpy as np

import denoise
import peer
from denoise import metrics
from denoise.devices.engine import thread_count
from denoise.pipeline.runner import NetworkRunner
from inputs import SIZES, cycles_layers, panning, render, write_layered, write_lit_shot, write_panning
from measure import BALANCED, heading, process, race, row, run_sections

SIZE = SIZES["1080p"]
OPTIONS = {"device": "cpu", "quality": "balanced"}


def repairs(_):
    heading("Repairs", "Call", "Plain ms", "ms", "Times a plain call")
    color, *guides = render(SIZE)
    spoilt, holed, soft = color.copy(), color.copy(), np.dstack([color, guides[0][..., 0].clip(0.05, 0.95)])
    spoilt[5, 5], holed[300:700, 500:900] = np.inf, np.nan
    rows, columns = np.indices(SIZE)
    charts = (rows % 90 > 7) & (columns % 120 > 11)
    shown = np.dstack([metrics.display(color), soft[..., 3]])
    with denoise.Denoiser(**OPTIONS) as plain, denoise.Denoiser(strength=0.5, **OPTIONS) as weak:
        calls = {
            "`strength=0.5`": (weak, color),
            "One infinite pixel": (plain, spoilt),
            "A NaN hole of 400x400": (plain, holed),
            "A mask of 192 charts": (partial(plain, mask=charts), color),
            "Soft alpha, float32": (plain, soft),
            "Soft alpha, float16": (plain, soft.astype(np.float16)),
            "Soft alpha, straight float32": (partial(plain, straight_alpha=True), soft),
            "Soft alpha, 8 bits": (plain, (shown * 255).astype(np.uint8)),
            "Soft alpha, 16 bits": (plain, (shown * 65535).astype(np.uint16)),
        }
        for name, pair in calls.items():
            runs = [partial(call, image, *guides, out=np.empty_like(image)) for call, image in ((plain, color), pair)]
            base, seconds = race(runs, 7)
            row(name, f"{base * 1e3:.0f}", f"{seconds * 1e3:.0f}", f"{seconds / base:.2f}")


def qualities(folder):
    heading("Beside OIDN at Blender's setting", "Call", "OIDN ms", "Ours ms", "Speed-up")
    write_lit_shot(folder / "lit", SIZE, 2, "float32", groups=3)
    grouped = cycles_layers(folder / "lit" / "shot.0000.exr")
    color, guides = grouped.pop("Combined"), (grouped["Denoising Albedo"], grouped["Denoising Normal"])
    lobes, oidn = {name: it for name, it in grouped.items() if "Combined" not in name}, peer.Oidn(thread_count(None))
    with (
        peer.Filter(oidn, guides[0], mode="albedo", quality="high") as albedo,
        peer.Filter(oidn, guides[1], mode="normal", quality="high") as normal,
        peer.Filter(oidn, color, albedo(), normal(), quality="high", guides="clean") as main,
    ):
        calls, notices = {}, []
        for quality in "high", "best":
            options = {"quality": quality, "device": "cpu", "notices": notices}
            calls[f"`{quality}`, beauty"] = partial(denoise.denoise, color, *guides, **options)
            calls[f"`{quality}`, light passes"] = partial(denoise.denoise_beauty, color, lobes, *guides, **options)
        calls["`best`, light passes and groups"] = partial(denoise.denoise_beauty, color, grouped, *guides, **options)
        theirs, *ours = race([lambda: (albedo(), normal(), main()), *calls.values()])
    assert not notices, notices  # The passes were used, and nothing was repaired.
    for name, seconds in zip(calls, ours, strict=True):
        row(name, f"{theirs * 1e3:.0f}", f"{seconds * 1e3:.0f}", f"{theirs / seconds:.2f}")


def passes(folder):
    heading("`denoise_passes`", "Passes", "Network runs", "s", "Times those runs", "ms a run outside the network")
    write_layered(folder / "frame.exr", SIZE, multipart=True)
    layers = cycles_layers(folder / "frame.exr")
    color, guides = layers.pop("Combined"), (layers["Denoising Albedo"], layers["Denoising Normal"])
    _time_passes("Cycles' lobes", color, layers, guides)
    for count in 24, 48, 96:
        _time_passes(f"{count} nested", *_nested(color, count), guides)
    heading("The command on that file, of 21 parts", "Options", "s")
    for options in (), ("--passes",):
        seconds = min(_command(folder, folder / "frame.exr", *options)[0] for _ in range(2))
        row(" ".join(f"`{it}`" for it in options), f"{seconds:.1f}")


def _nested(color, count):
    """A beauty, and passes of which each third one is the sum of the two before it."""
    random, images = np.random.default_rng(0), []
    for _ in range(count // 3):
        a, b = (color * random.exponential(1.5 / count, (*SIZE, 1)).astype(np.float32) for _ in range(2))
        images += (image.astype(np.float16) for image in (a, b, a + b))
    return sum(image.astype(np.float32) for image in images[2::3]), {f"RGBA_{n}": it for n, it in enumerate(images)}


def _time_passes(name, color, layers, guides):
    spent = []

    def timed(runner, images, *arguments, run=NetworkRunner.run, **options):
        start, survey = time.perf_counter(), run(runner, images, *arguments, **options)
        if images[0].image.shape[:2] == SIZE and not (arguments[2:] and arguments[2] and arguments[2].empty):
            spent.append(time.perf_counter() - start)
        return survey

    with mock.patch.object(NetworkRunner, "run", timed):
        for _ in range(2):  # The first call compiles.
            spent.clear()
            start = time.perf_counter()
            denoise.denoise_passes(color, layers, *guides, **OPTIONS)
            seconds = time.perf_counter() - start
    outside_ms = (seconds - sum(spent)) / len(spent) * 1e3
    row(name, len(spent), f"{seconds:.2f}", f"{seconds / sum(spent):.2f}", f"{outside_ms:.0f}")


def temporal(folder):
    heading("A frame in the middle of a shot", "Call", "ms", "Times a plain call")
    frames, images = panning(SIZE, with_motion=True), render(SIZE)
    shots = [denoise.denoise_sequence(it, **OPTIONS) for it in (frames, panning(SIZE, with_motion=False))]
    with denoise.Denoiser(**OPTIONS) as plain, denoise.Stream(**OPTIONS) as stream:
        streamed = (stream(*frame) for frame in panning(SIZE, with_motion=True))
        calls = [
            partial(plain, *images, out=np.empty_like(images[0])),
            *(partial(next, it) for it in (*shots, streamed)),
        ]
        for call in calls * 7:
            call()
        times = race(calls, 25)
    write_panning(folder / "pan", SIZE, 40)
    _, short, long = (_command(folder, folder / "pan", "--temporal", "--frames", f"0-{n}")[0] for n in (0, 9, 39))
    names = "Plain", "`denoise_sequence`", "`denoise_sequence`, motion estimated", "`Stream`", "`--temporal` on EXRs"
    for name, seconds in zip(names, (*times, (long - short) / 30), strict=True):
        row(name, f"{seconds * 1e3:.0f}", f"{seconds / times[0]:.2f}")


def memory(folder):
    heading("The command's peak memory", "Input", "Options", "MB, float16 light", "MB, float32 light")
    cases = [  # the size, the light groups, the frames that are denoised out of eight, and the options
        ("1080p", 0, "3", ()),
        ("1080p", 0, "0-3", ()),
        ("1080p", 0, "0-3", ("--quality", "high")),
        ("1080p", 8, "0-1", ("--quality", "best")),
        ("1080p", 0, "0-2", ("--passes",)),
        ("1080p", 0, "0-7", ("--temporal",)),
        ("1080p", 0, "2-4", ("--temporal", "--quality", "high")),
        ("1080p", 8, "2-5", ("--temporal", "--passes")),
        ("4K", 8, "3", ("--temporal", "--passes")),
    ]
    for size, groups, frames, options in cases:
        peaks = []
        for kind in "float16", "float32":
            if not (shot := folder / f"{size}-{groups}-{kind}").exists():
                write_lit_shot(shot, SIZES[size], 8, kind, groups)
            peaks.append(f"{_command(folder, shot, '--frames', frames, *options)[1]:.0f}")
        row(f"{size}, {21 + groups} parts, frames {frames}", " ".join(f"`{it}`" for it in options), *peaks)


def _command(folder, source, *options):
    measured = process(*BALANCED, source, "-o", f"{folder / 'clean'}/", *options)
    shutil.rmtree(folder / "clean")
    return measured


if __name__ == "__main__":
    run_sections((repairs, qualities, passes, temporal, memory), __doc__)
