"""What denoising does to converged renders, and what averaging seeds gains. It prints the tables as Markdown.

It renders the scenes of fine detail that FOLDER lacks, and also scores the furnished sets that run.py has put there.
The error is mean((x - a)(x - b)) of display images over two independent references, so that their noise cancels.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

import converged_cases as cases
import numpy as np
import sets

import denoise
from denoise import metrics
from denoise.files.render import Render

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))  # for the modules that all benchmarks share

BLOCK = 32
LEAST_ERROR = 1e-7
"""This is added to each block's error, so that a flat sky does not count without limit. It is 70 dB."""
CONVERGED = 256, 1024, cases.ADAPTIVE
NOISY = 4, 16, 64


def images(path):
    render = Render.open(path)
    return [np.ascontiguousarray(image[..., :3]) for image in render.inputs(render.beauties[0]).images]


class Judge:
    def __init__(self, references):
        self._references = [metrics.display(images(path)[0]).astype(np.float64) for path in references]

    def errors(self, image):
        first, second = (metrics.display(image) - reference for reference in self._references)
        return (first * second).mean(axis=2)

    def psnr(self, image):
        return -10 * np.log10(self.errors(image).mean())

    def worst_gain(self, before, after):
        """The least that any block gained, in dB. Blocks overlap by half."""
        windows = (np.lib.stride_tricks.sliding_window_view(self.errors(it), (BLOCK, BLOCK)) for it in (before, after))
        old, new = (it[:: BLOCK // 2, :: BLOCK // 2].mean(axis=(2, 3)).clip(0) + LEAST_ERROR for it in windows)
        return 10 * np.log10(old / new).min()


def from_files(paths, **options):
    with tempfile.TemporaryDirectory() as folder:
        return images(denoise.denoise_file(paths, Path(folder, "out.exr"), device="cpu", **options).output)[0]


def contenders(path):
    """Intel's networks alone and then ours, at the default of files and at that of arrays."""
    given = images(path)
    return {
        "Blender's setting": denoise.denoise(*given, device="cpu", quality="high", guides="prefilter", exact=True),
        "File": from_files(path),
        "OIDN, balanced": denoise.denoise(*given, device="cpu", exact=True),
        "Arrays": denoise.denoise(*given, device="cpu"),
        "Arrays, with the count": denoise.denoise(*given, device="cpu", max_samples=limit_of(path)),
    }


def limit_of(path):
    label = path.name.partition(".")[0]
    return 4096 if label == cases.ADAPTIVE else int(label)


def stills(folder, split, labels):
    """Yields the name, label, path and judge of each render that is there."""
    for name in cases.SCENES[split]:
        judge = Judge(cases.path(folder, name, label) for label in cases.REFERENCES)
        yield from ((name, label, cases.path(folder, name, label), judge) for label in labels)
    for name in (scene.name for scene in sets.SETS if scene.split == split):
        path, *references = (sets.still_path(folder, name, label) for label in (1024, *sets.REFERENCES))
        if 1024 in labels and all(it.exists() for it in (path, *references)):
            yield name, 1024, path, Judge(references)


def print_stills(folder, split):
    from measure import heading, row

    for title, labels in ("Converged", CONVERGED), ("Noisy", NOISY):
        for number, (name, label, path, judge) in enumerate(stills(folder, split, labels)):
            results, given = contenders(path), images(path)[0]
            if not number:
                heading(f"{title} renders of {split} scenes", "Scene", "Samples", "Input", *results)
            cells = (f"{judge.psnr(it):.1f} ({judge.worst_gain(given, it):+.1f})" for it in results.values())
            row(name, label, f"{judge.psnr(given):.1f}", *cells)
    print(f"\nCells are PSNR in dB, and in brackets the least that any {BLOCK}x{BLOCK} block gained over the input.")


def print_averages(folder, split):
    from measure import heading, row

    heading(f"Averaged seeds of {split} scenes", "Renders", "One of them", "Their plain mean", "Averaged")
    for spp, count in ((spp, count) for spp, most in cases.SEEDS.items() for count in (2, most)):
        psnrs, worst = [], []
        for name in cases.SCENES[split]:
            judge = Judge(cases.path(folder, name, label) for label in cases.REFERENCES)
            paths = [cases.path(folder, name, spp, seed) for seed in range(count)]
            mean = np.mean([images(path) for path in paths], axis=0)
            results = from_files(paths[0]), denoise.denoise(*mean, device="cpu", quality="high"), from_files(paths)
            psnrs.append([judge.psnr(result) for result in results])
            worst.append([judge.worst_gain(mean[0], result) for result in results[1:]])
        one, *others = map(fmean, zip(*psnrs, strict=True))
        cells = (f"{psnr:.2f} ({least:+.1f})" for psnr, least in zip(others, np.min(worst, axis=0), strict=True))
        row(f"{count} x {spp} samples", f"{one:.2f}", *cells)
    print("\nCells are the mean PSNR after denoising at high quality, with the worst block's gain over the noisy mean.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the renders are cached")
    parser.add_argument("--split", choices=cases.SCENES, default="report", help="which scenes (default: report)")
    parser.add_argument("--bpy-python", default=sys.executable, metavar="PATH", help="a Python that can import bpy")
    arguments = parser.parse_args()
    folder, names = arguments.folder.resolve(), cases.SCENES[arguments.split]
    if missing := [name for name in names if not all(path.exists() for path, *_ in cases.jobs(folder, name))]:
        command = [arguments.bpy_python, HERE / "converged_scenes.py", folder, *missing]
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            sys.exit("Could not render the scenes. --bpy-python must name a Python that has bpy.")
    print_stills(folder, arguments.split)
    print_averages(folder, arguments.split)


if __name__ == "__main__":
    main()
