"""Makes varied training pairs from the rendered views, a whole batch at a time, on the device that holds them."""

import film
import numpy as np
import torch
from torch.nn import functional

from denoise.models.modes import MODES
from denoise.training.crops import EXPOSURE_SPREAD
from denoise_kernels import pixels
from denoise_kernels.expressions import SAMPLE, evaluate

RESIZED_SHARE = 0.2
"""Of the pairs whose noise is to be correlated, this share has independent noise that was resampled."""
CLEAN_GUIDES_SHARE, UNFILTERED_GUIDES_SHARE = 0.15, 0.07
THINNED_SHARE = 0.12
"""This share has its noise scaled down, to stand for more samples than were rendered."""
FAINTEST = 0.03
TEXTURED_SHARE = 0.15
"""This share has its colour and albedo multiplied by another view's albedo, which gives more kinds of detail."""
TINTED_SHARE, GREY_SHARE, EIGHT_BIT_SHARE = 0.12, 0.03, 0.6


def load(folder):
    """The views go to a GPU if PyTorch has one."""
    device = torch.accelerator.current_accelerator(check_available=True)
    paths = sorted(folder.glob("*.npy"))
    shape = np.load(paths[0], mmap_mode="r").shape
    views = torch.empty(len(paths), *shape, dtype=torch.float16, device=device)
    for place, path in zip(views, paths, strict=True):
        place.copy_(torch.from_numpy(np.load(path, mmap_mode="c")))
    return views.flatten(0, 1)


class Batches:
    def __init__(self, views, count, side, correlated_share):
        self.views, self.count, self.correlated_share, self.device = views, count, correlated_share, views.device
        self.side = side
        self.generator = torch.Generator(self.device)
        self.sizes = torch.tensor(film.GROUPS, device=self.device)
        halves = np.nan_to_num(np.arange(1 << 16).astype(np.uint16).view(np.float16).astype(np.float32))
        curves = {mode: MODES[mode].encoding.encode(SAMPLE) for mode in ("hdr", "ldr")}
        curves |= {"albedo": pixels.ALBEDO_GUIDE.encode(SAMPLE), "normal": pixels.NORMAL_GUIDE.encode(SAMPLE)}
        self.tables = {name: torch.tensor(evaluate(it, halves), device=self.device) for name, it in curves.items()}
        """These hold the denoiser's own curves, at every float16."""

    def random(self, *shape):
        """It has a value from 0 to 1 for each pair, shaped to go with pictures unless a shape is given."""
        return torch.rand(self.count, *(shape or (1, 1, 1)), device=self.device, generator=self.generator)

    def choice(self, count):
        return (self.random(1)[:, 0] * count).long().clamp(max=count - 1)

    def encoded(self, curve, values):
        return self.tables[curve][values.clamp(-6e4, 6e4).half().view(torch.int16).int()]

    def pairs(self, seed, faint_share):
        """Linear noisy renders with their guides, and references with theirs: (pair, 9, side, side).

        A further `faint_share` of them have their noise scaled down, by any factor down to `FAINTEST`.
        """
        self.generator.manual_seed(seed)
        rng = np.random.default_rng(seed)
        view, pick = self.choice(len(self.views)), self.random(1)[:, 0] / max(self.correlated_share, 1e-9)
        splatted = (pick >= RESIZED_SHARE) & (pick < 1)
        pixel_filter = (1 + self.choice(film.SPLATTING_FILTERS)) * splatted
        rows, columns = (slice(at, at + self.side) for at in rng.integers(0, film.SIZE - self.side + 1, 2))
        groups = self.views[..., rows, columns][view, pixel_filter]
        order, largest = torch.arange(len(self.sizes), device=self.device), self.choice(len(self.sizes))[:, None]
        sizes = self.sizes * ((order == largest) | ((order < largest) & (self.random(len(order)) < 0.5)))
        shares = sizes / sizes.sum(1, keepdim=True)
        noisy = _normalized(torch.einsum("bg,bgcyx->bcyx", shares, groups[:, :-1].float()))
        clean = _normalized(groups[:, -1])
        own_guides = _normalized(self.views[:, 0, 4, 3:, rows, columns][view])
        noisy[:, 3:] = torch.where(self.random() < UNFILTERED_GUIDES_SHARE, own_guides, noisy[:, 3:])
        noisy[:, 3:] = torch.where(self.random() < CLEAN_GUIDES_SHARE, clean[:, 3:], noisy[:, 3:])
        noisy = torch.lerp(clean, noisy, torch.where(self.random() < THINNED_SHARE, 0.7 * self.random() ** 2, 1))
        tinted = self._tinted(torch.where(self.random() < 0.5, noisy, clean)[:, :3], splatted, rng)
        noisy[:, :3] = torch.where(self.random() < TINTED_SHARE, tinted, noisy[:, :3])
        both = torch.stack([noisy, clean], 1)
        pattern = clean[:, 3:6].roll(1, 0).mT.clamp(0, 1) * 1.3 + 0.1
        both[:, :, :6] *= torch.where(self.random() < TEXTURED_SHARE, pattern, 1).repeat(1, 2, 1, 1)[:, None]
        if self.correlated_share:
            resized = (pick < RESIZED_SHARE).nonzero()[:, 0]
            both[resized] = self._resized(both[resized], rng)
        noisy, clean = self._shuffled(both, rng).unbind(1)
        if faint_share:
            noisy = torch.lerp(clean, noisy, torch.where(self.random() < faint_share, FAINTEST ** self.random(), 1))
        return noisy, clean

    def _tinted(self, color, splatted, rng):
        """The colour gets noise that differs from channel to channel, as a spectral renderer's does."""
        spread = 0.04 * 30 ** self.random()
        factors = (
            spread * torch.randn(color.shape, device=self.device, generator=self.generator) - spread**2 / 2
        ).exp()
        taps = torch.exp(-(torch.arange(-3, 4, device=self.device) ** 2) / (2 * rng.uniform(0.45, 1.1) ** 2))
        kernel = (taps[:, None] * taps / taps.sum() ** 2).expand(3, 1, -1, -1)
        blurred = functional.conv2d(functional.pad(factors, (3, 3, 3, 3), "reflect"), kernel, groups=3)
        return color * torch.where(splatted.view(-1, 1, 1, 1), blurred, factors)

    def _resized(self, pairs, rng):
        """Enlarged by up to 2.5, reduced a little or turned, as a compositor's transforms leave a render."""
        if not len(pairs):
            return pairs
        zoom = rng.choice([2, 1.5, rng.uniform(1, 2.5), rng.uniform(0.85, 1.15)])
        angle = rng.normal(0, 0.1) * (rng.random() < 0.3)
        cosine, sine, (x, y) = np.cos(angle) / zoom, np.sin(angle) / zoom, rng.normal(0, 0.02, 2)
        matrix = torch.tensor([[[cosine, -sine, x], [sine, cosine, y]]], dtype=torch.float32).to(self.device)
        grid = functional.affine_grid(matrix, [1, 1, self.side, self.side], align_corners=False).expand(
            len(pairs), -1, -1, -1
        )
        kind = rng.choice(["bilinear", "bicubic", "nearest"], p=(0.4, 0.4, 0.2))
        return functional.grid_sample(pairs.flatten(1, 2), grid, kind, "reflection", False).view_as(pairs)

    def _shuffled(self, pairs, rng):
        """Flipped and transposed, with the colours mixed, the normal's axes shuffled, and another exposure."""
        colors = rng.permutation(3)
        order = torch.tensor(np.concatenate([colors, colors + 3, rng.permutation(3) + 6])).to(self.device)
        pairs = pairs[:, :, order].flip([axis for axis in (3, 4) if rng.random() < 0.5])
        pairs = pairs.mT if rng.random() < 0.5 else pairs
        color = pairs[:, :, :3].clamp(0) * torch.exp(0.5 * self.random(1, 3, 1, 1) - 0.25)
        color = torch.where(self.random(1, 1, 1, 1) < GREY_SHARE, color.mean(2, keepdim=True), color)
        bins = functional.avg_pool2d(color[:, 0].mean(1, keepdim=True), pixels.EXPOSURE_BIN)
        lit = bins > 1e-5
        level = ((bins.clamp(1e-5).log() * lit).sum((1, 2, 3)) / lit.sum((1, 2, 3)).clamp(1)).exp()
        stops = EXPOSURE_SPREAD * torch.randn(self.count, device=self.device, generator=self.generator)
        pairs[:, :, :3] = color * (pixels.MIDDLE_GREY / level * 2**stops).view(-1, 1, 1, 1, 1)
        pairs[:, :, 6:] *= torch.where(self.random(1, 3, 1, 1) < 0.5, -1, 1)
        return pairs

    def displayed(self, color):
        """It has the sRGB curve, and most of the pairs have 8 bits."""
        shown = self.encoded("ldr", color)
        return torch.where(self.random() < EIGHT_BIT_SHARE, (shown * 255).round() / 255, shown)

    def for_network(self, seed, mode, dropped_share, faint_share):
        """Inputs, targets and visibility, as `denoise.training.crops.Crops` has them. A dropped guide is zero."""
        noisy, clean = self.pairs(seed, faint_share)
        color = self.displayed(noisy[:, :3]) if mode == "ldr" else self.encoded(mode, noisy[:, :3])
        kept = self.random() / dropped_share
        albedo, normal = self.encoded("albedo", noisy[:, 3:6]), self.encoded("normal", noisy[:, 6:])
        inputs = torch.cat([color, albedo * (kept >= 0.75), normal * (kept >= 1)], 1)
        light = clean[:, :3].clamp(0.003)
        visibility = 16 * light.sqrt() / (1 + light) if mode == "hdr" else torch.ones_like(light)
        return inputs, self.encoded(mode, clean[:, :3]), visibility


def _normalized(sums):
    """A filter with negative lobes can leave a pixel with almost no weight."""
    return sums[:, :-1].float() / sums[:, -1:].float().clamp(0.02)
