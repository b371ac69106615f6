"""Our time and memory beside OIDN's on the CPU: `python benchmarks/speed.py [SECTION ...]`."""

import os
import shutil
import sys
import time
from contextlib import closing
from functools import partial
from itertools import starmap
from pathlib import Path
from unittest import mock

import numpy as np
import OpenEXR

import denoise
import peer
from denoise.devices.engine import open_cpu, thread_count
from denoise.devices.self_test import psnr_in_network
from denoise.formats import pfm
from denoise.models.choice import Models
from denoise.models.modes import coding, stored_as
from denoise.options import Options
from denoise_kernels.backend import Frame
from denoise_kernels.cpu import planner
from denoise_kernels.cpu.workers import Workers
from inputs import MODELS, PASSES, SIZES, panning, render, write_layered
from measure import BALANCED, COMMAND, heading, process, race, race_processes, row, run_sections

SELF = sys.executable, __file__, "--child"


def arrays(_):
    heading(
        "Array to array", "Model", "Size", "OIDN ms", "Ours ms", "Speed-up", "`exact` ms", "Speed-up", "`exact` error"
    )
    oidn = peer.Oidn(thread_count(None))
    for model, options in MODELS.items():
        for size in list(SIZES)[:4]:
            images = render(SIZES[size])
            out = np.empty_like(images[0])
            with (
                peer.Filter(oidn, *images, **options) as theirs,
                denoise.Denoiser(device="cpu", **options) as default,
                denoise.Denoiser(device="cpu", exact=True, **options) as exact,
            ):
                base, *ours = race([theirs, *(partial(d, *images, out=out) for d in (default, exact))])
                error = (abs(out - theirs.images["output"]) / (abs(theirs.images["output"]) + 0.05)).max()
            cells = [cell for seconds in ours for cell in (f"{seconds * 1e3:.1f}", f"{base / seconds:.2f}")]
            row(model, size, f"{base * 1e3:.1f}", *cells, f"{error:.0e}")


def rounding(_):
    """Both results go through the network alone, at a fixed exposure, and are compared in its domain."""
    color, *guides = render((240, 320))
    random, floats = np.random.default_rng(0), stored_as("hdr", color.dtype)
    chance = random.random((*color.shape[:2], 1), np.float32)
    cases = {
        "Render": (color, *guides),
        "Times 1/1000": (color / 1000, *guides),
        "Times 10,000": (color * 1e4, *guides),
        "5% fireflies": (color * np.where(chance < 0.05, np.float32(1e4), chance < 0.5), *guides),
        "White noise in all three": tuple(random.random((3, *color.shape), np.float32)),
    }
    heading("Integer products against `exact`, in dB", "Model", *cases)
    for name, options in MODELS.items():
        model = Models(Options(**options)).steps(color.dtype, 2)[-1].model
        results = []
        for exact in False, True:
            frames = [
                Frame(it, np.empty_like(color), coding("hdr", (floats,) * 3, True, floats), 1.0)
                for it in cases.values()
            ]
            with closing(open_cpu(Options(exact=exact))) as cpu:
                for frame in frames:
                    cpu.run(model, frame, lambda *_: None)
            results.append([frame.output for frame in frames])
        row(name, *(f"{psnr_in_network(*pair):.0f}" for pair in zip(*results, strict=True)))


def draft(_):
    heading("The draft model", "Size", "OIDN fast ms", "Draft ms", "Speed-up")
    for size in list(SIZES)[:4]:
        images = render(SIZES[size])
        with (
            peer.Filter(peer.Oidn(thread_count(None)), *images, quality="fast") as theirs,
            denoise.Denoiser(device="cpu", quality="draft") as ours,
        ):
            base, seconds = race([theirs, partial(ours, *images, out=np.empty_like(images[0]))])
        row(size, f"{base * 1e3:.1f}", f"{seconds * 1e3:.1f}", f"{base / seconds:.2f}")


def sequences(_):
    heading("A frame in the middle of a shot", "Call", "Size", "One OIDN frame ms", "Ours ms")
    for call, size, with_motion in [
        *(("`denoise_sequence`", size, True) for size in ("720p", "1080p", "4K")),
        ("`denoise_sequence`, motion estimated", "1080p", False),
        ("`Stream`", "1080p", True),
    ]:
        frames = panning(SIZES[size], with_motion)
        with (
            peer.Filter(peer.Oidn(thread_count(None)), *render(SIZES[size])) as theirs,
            denoise.Stream(device="cpu") as s,
        ):
            results = starmap(s, frames) if call == "`Stream`" else denoise.denoise_sequence(frames, device="cpu")
            for _ in range(8):
                next(results)
            base, seconds = race([theirs, partial(next, results)], 12)
        row(call, size, f"{base * 1e3:.0f}", f"{seconds * 1e3:.0f}")


def interfaces(_):
    heading("Other ways to call, base model", "Call", "640x360 ms", "1080p ms", "2561x1441 ms")
    columns = []
    for size in (360, 640), SIZES["1080p"], (1441, 2561):
        images = render(size)
        out, halves = np.empty_like(images[0]), [image.astype(np.float16) for image in images]
        joined = np.concatenate([*images, images[0]], axis=2)
        planar = [np.ascontiguousarray(image.transpose(2, 0, 1)).transpose(1, 2, 0) for image in images]
        in_place = images[0].copy()
        with denoise.Denoiser(device="cpu") as d, denoise.Denoiser(device="cpu", max_memory_mb=32) as small:
            calls = {
                "`Denoiser` with `out`": partial(d, *images, out=out),
                "`denoise()`": partial(denoise.denoise, *images, device="cpu"),
                "in place": partial(d, in_place, *images[1:], out=in_place),
                "float16": partial(d, *halves, out=np.empty_like(halves[0])),
                "slices of one 12-channel buffer": partial(d, *np.split(joined, 4, axis=2)[:3], out=out),
                "channels first": partial(d, *planar, out=out),
                '`noise="independent"`': partial(denoise.denoise, *images, out=out, device="cpu", noise="independent"),
                '`noise="correlated"`': partial(denoise.denoise, *images, out=out, device="cpu", noise="correlated"),
                "`max_memory_mb=32`": partial(small, *images, out=out),
            }
            columns.append(race(list(calls.values())))
    for name, *times in zip(calls, *columns, strict=True):
        row(name, *(f"{seconds * 1e3:.0f}" for seconds in times))


def latency(_):
    heading("Python around the kernels, 64x64 with guides, one thread", "Options", "µs a call")
    images, native = render((64, 64)), []

    def timed(*arguments, run=Workers.run):
        start = time.perf_counter()
        run(*arguments)
        native.append(time.perf_counter() - start)

    for options in {}, {"noise": "independent"}, {"exact": True}:
        with denoise.Denoiser(device="cpu", threads=1, **options) as d, mock.patch.object(Workers, "run", timed):
            out, spent = d(*images), []
            for _ in range(500):
                native.clear()
                start = time.perf_counter()
                d(*images, out=out)
                spent.append(time.perf_counter() - start - sum(native))
        row(f"`{options}`", f"{np.median(spent) * 1e6:.0f}")
    heading("Cancelling a 1080p future at 30 moments", "Model", "Longest wait ms")
    images = render(SIZES["1080p"])
    for model, options in MODELS.items():
        with denoise.Denoiser(device="cpu", **options) as d:
            out, waits = d(*images), []
            for moment in np.linspace(0.005, 0.15, 30):
                future = d.submit(*images, out=out)
                time.sleep(moment)
                start = time.perf_counter()
                future.cancel()
                waits.append(time.perf_counter() - start)
        row(model, f"{max(waits) * 1e3:.0f}")


def command(folder):
    heading("The whole command on PFM files", "Size", "oidnDenoise s", "MB", "Ours s", "MB", "Speed-up")
    paths = [folder / f"{name}.pfm" for name in "cgh"]
    theirs = peer.COMMAND, "-d", "cpu", "--hdr", paths[0], "--alb", paths[1], "--nrm", paths[2], "-o", folder / "a.pfm"
    ours = *BALANCED, paths[0], "--albedo", paths[1], "--normal", paths[2], "-o", folder / "b.pfm", "--overwrite"
    for size in "4K", "1080p", "256x256":
        for path, image in zip(paths, render(SIZES[size]), strict=True):
            path.write_bytes(b"".join(pfm.encode(image)))
        (base, base_mb, _), (seconds, mb, _) = race_processes([theirs, ours])
        row(size, f"{base:.2f}", f"{base_mb:.0f}", f"{seconds:.2f}", f"{mb:.0f}", f"{base / seconds:.2f}")
    heading("Start-up", "What", "s")
    shutil.rmtree(Path(os.environ["DENOISE_CACHE"], "kernels"))
    row("Compiling, on the first run ever", f"{process(*ours)[0] - seconds:.2f}")
    row("`denoise --help`", f"{race_processes([(*COMMAND, '--help')])[0][0]:.2f}")


def memory(_):
    heading("Large frames", "Model", "Size", "OIDN MB beyond the images", "Ours", "Our ns per pixel")
    for model, options in MODELS.items():
        for size in "1080p", "8K":
            images = render(SIZES[size])
            with denoise.Denoiser(device="cpu", **options) as d:
                (seconds,) = race([partial(d, *images, out=np.empty_like(images[0]))], 3)
            peaks = (
                process(*SELF, "one_frame", who, model, size)[1] - 4 * images[0].nbytes / 1e6
                for who in ("oidn", "ours")
            )
            row(model, size, *(f"{mb:.0f}" for mb in peaks), f"{seconds / images[0][..., 0].size * 1e9:.0f}")


def one_frame(who, model, size):
    images = render(SIZES[size])
    peer.Oidn()(*images, **MODELS[model]) if who == "oidn" else denoise.denoise(*images, device="cpu", **MODELS[model])


def scaling(_):
    """Measured by running the plans for many threads on the cores at hand."""
    heading(
        "Work when split for more threads",
        "Model",
        "Size",
        "Threads",
        "Tasks",
        "Planned work",
        "Measured time",
        "Ideal speed-up",
    )
    for model, options in MODELS.items():
        for size in "720p", "1080p":
            images, counts = render(SIZES[size]), (1, 16, 64)
            denoisers = [denoise.Denoiser(device="cpu", threads=1, **options) for _ in counts]
            plans = [_split_for(d, images, count) for d, count in zip(denoisers, counts, strict=True)]
            times = race([partial(d, *images) for d in denoisers], 4)
            for count, plan, seconds in list(zip(counts, plans, times, strict=True))[1:]:
                total = plans[0].work_before[-1]
                ratios = plan.work_before[-1] / total, seconds / times[0]
                row(
                    model,
                    size,
                    count,
                    len(plan.tasks),
                    *(f"{r - 1:+.0%}" for r in ratios),
                    f"{total / _makespan(plan, count):.0f}",
                )


def _split_for(denoiser, images, threads):
    """Make a one-thread denoiser run the plan that is meant for `threads`."""
    plans = []

    def split(*arguments, **_):
        plans.append(planner.plan_tile(*arguments, threads=threads))
        return plans[-1]

    with mock.patch("denoise_kernels.cpu.backend.plan_tile", split):
        denoiser(*images)
    return max(plans, key=lambda plan: plan.work_before[-1])


def _makespan(plan, threads):
    """The planned work on the longest path, when each task goes to the thread that is free first."""
    work, total = np.diff(plan.work_before), 0
    for stage in np.unique(plan.tasks[:, 0]):
        loads = np.zeros(threads)
        for task in work[plan.tasks[:, 0] == stage]:
            loads[loads.argmin()] += task
        total += loads.max()
    return total


def folders(folder):
    columns = "Files", "Frames", "OpenEXR + OIDN s", "Ours s", "Speed-up", "Our time over CPU work per core", "MB"
    heading("A folder of 1080p EXRs with 21 passes, 63 channels, ZIP", *columns)
    for label, counts in (("multi-part", (10, 100)), ("single-part", (10,))):
        write_layered(folder / "frame.exr", SIZES["1080p"], label == "multi-part")
        for count in counts:
            shots, clean = _sequence(folder, folder / "frame.exr", count), folder / "clean"
            seconds, mb, cpu = process(*BALANCED, shots, "-o", clean)
            base = process(*SELF, "plain_loop", shots, clean)[0] if count == 10 else None
            versus = (f"{base:.1f}", f"{seconds:.1f}", f"{base / seconds:.2f}") if base else ("", f"{seconds:.1f}", "")
            row(label, count, *versus, f"{seconds / (cpu / thread_count(None)):.2f}", f"{mb:.0f}")
            shutil.rmtree(clean)
    heading("Checking 32x32 EXRs", "Files", "`--dry-run` s")
    write_layered(folder / "tiny.exr", (32, 32), multipart=False)
    row("1,000", f"{process(*COMMAND, _sequence(folder, folder / 'tiny.exr', 1000), '--dry-run')[0]:.1f}")


def _sequence(folder, frame, count):
    shutil.rmtree(shots := folder / "shots", ignore_errors=True)
    shots.mkdir()
    for number in range(count):
        (shots / f"shot.{number:04}.exr").hardlink_to(frame)
    return shots


def plain_loop(shots, clean):
    """What a pipeline would write by hand, given every core for both libraries and one reused filter."""
    OpenEXR.set_global_thread_count(thread_count(None))
    images = [np.empty((*SIZES["1080p"], 3), np.float32) for _ in PASSES]
    run = peer.Filter(peer.Oidn(), *images)
    for path in sorted(Path(shots).iterdir()):
        file = OpenEXR.File(str(path), separate_channels=True)
        planes = {name: channel.pixels for part in file.parts for name, channel in part.channels.items()}
        for image, (name, channels) in zip(images, PASSES, strict=True):
            np.stack([planes[f"ViewLayer.{name}.{channel}"] for channel in channels], 2, out=image)
        for channel, plane in zip("RGB", run().transpose(2, 0, 1), strict=True):
            planes[f"ViewLayer.Combined.{channel}"][:] = plane
        file.write(str(Path(clean, path.name)))


SECTIONS = arrays, rounding, draft, sequences, command, memory, scaling, interfaces, latency, folders

if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        globals()[sys.argv[2]](*sys.argv[3:])
    else:
        run_sections(SECTIONS, __doc__)
