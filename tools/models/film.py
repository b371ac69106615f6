"""Turns a view's samples into pictures through several pixel filters, as a splatting renderer's film does.

A view is float16, (filter, group, channel, row, column). The first filter keeps each sample in its own pixel, so its
noise is independent. The channels are colour, albedo and normal, each weighted by the filter, and then that weight.
Groups share no samples, so any choice of them adds up to another noisy render. The last group is the reference.
"""

import numpy as np
import torch
from torch.nn import functional

import denoise

SIZE = 160
GROUPS = 1, 1, 2, 4, 8, 16
"""These are the samples per pixel of each noisy group."""
CELLS, SAMPLES_PER_CELL = 4, 8
"""The reference is sampled on a grid of this many cells along each side of a pixel, and splatted cell by cell."""
NOISY_SAMPLES = sum(GROUPS)
SAMPLES = NOISY_SAMPLES + CELLS**2 * SAMPLES_PER_CELL
SPLATTING_FILTERS = 2
RADIUS = 3
LARGEST_CHANGE, LARGEST_DETAIL = 1.2, 0.25
BRIGHTEST = 2e4
"""Weighted by a filter, this still fits float16."""


def box(x):
    return ((x >= -0.5) & (x < 0.5)).float()


def gaussian(sigma, radius):
    return lambda x: (torch.exp(-(x**2) / (2 * sigma**2)) - np.exp(-(radius**2) / (2 * sigma**2))).clamp(0)


def tent(radius):
    return lambda x: (1 - x.abs() / radius).clamp(0)


def cubic(b, c):
    """This is the family of Mitchell and Netravali, with a radius of two pixels."""

    def weight(x):
        x = x.abs()
        near = (12 - 9 * b - 6 * c) * x**3 + (12 * b + 6 * c - 18) * x**2 + 6 - 2 * b
        far = (-b - 6 * c) * x**3 + (6 * b + 30 * c) * x**2 - (12 * b + 48 * c) * x + 8 * b + 24 * c
        return torch.where(x < 1, near, far * (x < 2))

    return weight


def blackman_harris(radius):
    terms = 0.35875, 0.48829, 0.14128, 0.01168
    return lambda x: sum(a * torch.cos(n * np.pi * x / radius) for n, a in enumerate(terms)) * (x.abs() < radius)


def random_filter(rng):
    sigma, b = rng.uniform(0.33, 0.7), rng.uniform(0.1, 0.8)
    filters = (
        gaussian(0.5, 2),  # the default of Mitsuba and of pbrt
        gaussian(sigma, sigma * rng.uniform(2, 4)),
        gaussian(rng.uniform(0.7, 1.15), RADIUS + 0.5),
        tent(rng.choice([1, rng.uniform(0.85, 2)])),
        cubic(*((1 / 3, 1 / 3) if rng.random() < 0.6 else (b, (1 - b) / 2))),
        blackman_harris(rng.uniform(1.3, 2.5)),
        lambda x: (x.abs() < 1).float(),
    )
    return filters[rng.choice(len(filters), p=(0.22, 0.2, 0.2, 0.13, 0.13, 0.09, 0.03))]


def splatted(values, positions, weight):
    """`values` is (channel, row, column, sample), and `positions` holds each sample's x and y within its pixel."""
    steps = torch.arange(-RADIUS, RADIUS + 1) + 0.5
    across, down = weight(steps - positions[..., None])
    taps = (down[..., None] * across[..., None, :]).flatten(-2)
    spread = torch.einsum("cyxs,yxst->ctyx", values, taps).reshape(1, -1, SIZE * SIZE)
    sums = functional.fold(spread, SIZE, len(steps), padding=RADIUS)[0]
    return sums / sums[-1].mean()


def developed(values, positions, rng):
    values = torch.cat([values.nan_to_num().clamp(-1, BRIGHTEST), torch.ones_like(values[:1])])
    split = [*GROUPS, SAMPLES - NOISY_SAMPLES]
    groups = list(zip(values.split(split, -1), positions.split(split, -1), strict=True))
    groups[-1] = [it.unflatten(-1, (-1, SAMPLES_PER_CELL)).mean(-1) for it in groups[-1]]
    filters = box, *(random_filter(rng) for _ in range(SPLATTING_FILTERS))
    view = torch.stack([torch.stack([splatted(*group, weight) for group in groups]) for weight in filters])
    return cleaned(view, filters).half()


def cleaned(view, filters):
    """The references lose their noise. The large model can denoise only the first, and the others follow from it.

    That model also changes true detail, so its change may not far exceed the noise that the other groups show nearby.
    A splatted reference is the first one blurred, plus what the samples' places within their pixels add. That is
    detail as far as the blurred picture has contrast there, and noise beyond.
    """
    reference = view[0, -1, :3].clone()
    images = (image.permute(1, 2, 0).numpy() for image in view[0, -1, :9].split(3))
    taught = denoise.denoise(*images, quality="high", noise="independent", device="cpu")
    noisy = torch.einsum("g,gcyx->cyx", view.new_tensor(GROUPS) / NOISY_SAMPLES, view[0, :-1, :3])
    limit = LARGEST_CHANGE * functional.max_pool2d((noisy - reference).abs(), 3, 1, 1)
    clean = view.new_tensor(taught).permute(2, 0, 1).clamp(reference - limit, reference + limit)
    places = torch.arange(-RADIUS, RADIUS + 1)[:, None] + (torch.arange(16) - 7.5) / 16
    both = torch.stack([reference, clean]).view(6, 1, SIZE, SIZE)
    for picture, weight in zip(view[:, -1], filters, strict=True):
        taps = (weight(places).sum(1) / weight(places).sum()).to(view)
        rough, smooth = functional.conv2d(both, torch.outer(taps, taps)[None, None], padding=RADIUS)[:, 0].split(3)
        limit = LARGEST_DETAIL * (functional.max_pool2d(smooth, 3, 1, 1) + functional.max_pool2d(-smooth, 3, 1, 1))
        picture[:3] = smooth + (picture[:3] - rough).clamp(-limit, limit)
    return view
