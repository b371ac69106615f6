"""Scores files against what ticking Denoise in Blender computes, on the furnished sets and their shots."""

import shutil
from collections import Counter
from statistics import fmean
from typing import NamedTuple

import numpy as np
import OpenEXR
import sets
from scoring import flip

import denoise
import inputs
from denoise import metrics
from measure import heading, row

PEER = "Blender"
CONTENTS = {
    "beauty": lambda name: name in ("Combined", "Vector") or name.startswith("Denoising"),
    "light passes": lambda name: not name.startswith("Combined_"),
    "light passes and groups": lambda name: True,
}
"""Each function tells which of a render's passes a file keeps."""
STILL_RECIPES = {
    "Default, beauty": ("beauty", {}),
    "Default, light passes": ("light passes", {}),
    "`best`, beauty": ("beauty", {"quality": "best"}),
    "`best`, light passes": ("light passes", {"quality": "best"}),
    "`best`, light passes and groups": ("light passes and groups", {"quality": "best"}),
}
SHOT_RECIPES = {
    name: STILL_RECIPES[name] for name in ("Default, beauty", "Default, light passes", "`best`, light passes")
}
SHOWN_SAMPLES, SHOWN_RECIPES = 16, ("Default, light passes", "`best`, light passes and groups")


class Result(NamedTuple):
    name: str
    spp: int
    pictures: dict
    """These are display images: the noisy one, the peer's and each recipe's."""
    references: list

    def psnr(self, who):
        """The two references' noise is independent, so it cancels in the product of the two differences."""
        first, second = (self.pictures[who] - reference for reference in self.references)
        return -10 * np.log10(np.mean(first * second, dtype=np.float64))

    def gain(self, who):
        return self.psnr(who) - self.psnr(PEER)

    def flip(self, who):
        return flip(self.pictures[who], sum(self.references) / 2)


def shown(path):
    return metrics.display(inputs.cycles_images(path)[0])


def noisy_and_peer(path, oidn):
    color, *guides = inputs.cycles_images(path)
    return {"noisy": metrics.display(color), PEER: metrics.display(oidn.as_in_blender(color, *guides))}


def copy_with(content, source, destination):
    """Blender's first part is the beauty, and its header states the sample count."""
    parts = OpenEXR.File(str(source), separate_channels=True).parts
    kept = [part for part in parts if CONTENTS[content](part.name().removeprefix("ViewLayer."))]
    OpenEXR.File(kept).write(str(destination))


def score_stills(folder, split, oidn, scratch, recipes=STILL_RECIPES):
    results, source, output = [], scratch / "still.exr", scratch / "clean.exr"
    for scene in (it for it in sets.SETS if split in ("all", it.split)):
        references = [sets.still_path(folder, scene.name, label) for label in sets.REFERENCES]
        for spp in sets.SAMPLE_COUNTS[scene.split]:
            path = sets.still_path(folder, scene.name, spp)
            if all(it.exists() for it in (path, *references)):
                pictures = noisy_and_peer(path, oidn)
                for name, (content, options) in recipes.items():
                    copy_with(content, path, source)
                    denoise.denoise_file(source, output, overwrite=True, device="cpu", **options)
                    pictures[name] = shown(output)
                results.append(Result(scene.name, spp, pictures, list(map(shown, references))))
    return results


def score_shots(folder, split, oidn, scratch, recipes=SHOT_RECIPES):
    """There is a list for each shot, with a result for each scored frame."""
    results, scratch = [], scratch / "frames"
    for shot in (it for it in sets.SHOTS if split in ("all", it.set.split)):
        if not all(path.exists() for path, *_ in sets.frames(folder, shot)):
            continue
        paths = {frame: sets.frame_path(folder, shot.name, sets.SHOT_SPP, frame) for frame in sets.SHOT_FRAMES}
        pictures = {frame: noisy_and_peer(paths[frame], oidn) for frame in sets.SCORED_FRAMES}
        for name, (content, options) in recipes.items():
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            for path in paths.values():
                copy_with(content, path, scratch / path.name)
            options = options | {"temporal": True, "frames": sets.SCORED_FRAMES, "device": "cpu"}
            report = denoise.denoise_files(scratch, scratch / "clean", **options)
            for frame, file in zip(sets.SCORED_FRAMES, report.files, strict=True):
                pictures[frame][name] = shown(file.output)
        references = [[sets.frame_path(folder, shot.name, it, frame) for it in sets.REFERENCES] for frame in pictures]
        pairs = zip(pictures.values(), references, strict=True)
        results.append([Result(shot.name, sets.SHOT_SPP, own, list(map(shown, both))) for own, both in pairs])
    return results


def recipes_of(result):
    return [name for name in result.pictures if name not in ("noisy", PEER)]


def samples_saved(results, who):
    """The share of its samples that we could go without and still match the peer, as a mean over the counts.

    It follows from how the peer's PSNR rises with the samples, and from its last slope beyond the highest count.
    """
    found = Counter(it.spp for it in results)
    counts = sorted(spp for spp in found if found[spp] == max(found.values()))  # Others are still being rendered.
    theirs, ours = ([fmean(it.psnr(x) for it in results if it.spp == spp) for spp in counts] for x in (PEER, who))
    doublings = np.log2(counts)
    further = doublings[-1] + 4, theirs[-1] + 4 * (theirs[-1] - theirs[-2]) / (doublings[-1] - doublings[-2])
    matching = np.interp(ours, [*theirs, further[1]], [*doublings, further[0]])
    return 1 - 2 ** -np.mean(matching - doublings)


def print_stills(results, split, every_case):
    counts, recipes = sorted({it.spp for it in results}), recipes_of(results[0])
    columns = "Mean gain", "Worst", "Best", "FLIP", "Cases with more FLIP", "Samples saved"
    heading(f"Against Blender's setting, on {len(results)} cases of {split} sets", "File", *columns)
    for who in recipes:
        gains, flips = [it.gain(who) for it in results], np.array([it.flip(who) / it.flip(PEER) for it in results])
        scores = (f"{gain:+.2f}" for gain in (fmean(gains), min(gains), max(gains)))
        row(who, *scores, f"{flips.mean() - 1:+.1%}", (flips > 1).sum(), f"{samples_saved(results, who):.0%}")
    groups = {spp: [it for it in results if it.spp == spp] for spp in counts}
    groups |= {name: [it for it in results if it.name == name] for name in dict.fromkeys(it.name for it in results)}
    groups |= {f"{it.name}, {it.spp}": [it] for it in results if every_case}
    heading("Mean gain by samples and by set", "Cases", "Blender's PSNR", *recipes)
    for label, group in groups.items():
        gains = (f"{fmean(it.gain(who) for it in group):+.2f}" for who in recipes)
        row(label, f"{fmean(it.psnr(PEER) for it in group):.2f}", *gains)


def print_shots(shots):
    recipes = recipes_of(shots[0][0])
    heading("`--temporal` against Blender's setting: gain, FLIP, flicker", "Shot", "Blender's PSNR", *recipes)
    for frames in shots:

        def flicker(who, frames=frames):
            """The error of the change between the scored frames, without the references' noise."""
            first, second = (np.diff([it.pictures[who] - it.references[n] for it in frames], axis=0) for n in (0, 1))
            return np.sqrt(np.mean(first * second))

        cells = [
            f"{fmean(it.gain(who) for it in frames):+.2f}, "
            f"{fmean(it.flip(who) / it.flip(PEER) for it in frames) - 1:+.0%}, {flicker(who) / flicker(PEER) - 1:+.0%}"
            for who in recipes
        ]
        row(frames[0].name, f"{fmean(it.psnr(PEER) for it in frames):.2f}", *cells)


def sheet_rows(stills, shots):
    for result in [it for it in stills if it.spp == SHOWN_SAMPLES] + [frames[0] for frames in shots]:
        whom = [PEER, *(who if who in result.pictures else "`best`, light passes" for who in SHOWN_RECIPES)]
        scored = {f"{who}: {result.psnr(who):.1f} dB": result.pictures[who] for who in whom}
        first = {f"{result.name}, {result.spp} spp": result.pictures["noisy"]}
        yield first | scored | {"reference": sum(result.references) / 2}
