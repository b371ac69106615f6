"""Shows a deep part as flat planes, and gives changed planes back to its samples."""

from collections.abc import Collection, Mapping, Sequence
from typing import IO

import numpy as np

from ...arrays.checks import Array
from .compositing import Coverage, Lists
from .container import Part
from .deep_chunks import DeepChunk
from .part import ExrPart
from .pixels import Encoded, PartPixels

FRONT, BACK = "Z", "ZBack"
ALPHAS = "A", "AR", "AG", "AB"


def alpha_of(channel: str, channels: Collection[str]) -> str | None:
    """The alpha that dims a channel is the first that matches, in its own layer or in one around that."""
    *path, base = channel.split(".")
    matching = [base] if base in ALPHAS else [name for name in ("A" + base, "A") if name in ALPHAS]
    candidates = (".".join([*path[:depth], name]) for depth in range(len(path), -1, -1) for name in matching)
    return next((name for name in candidates if name in channels), None)


def places_samples(channel: str) -> bool:
    """Whether it is a depth or an alpha, which never change."""
    return channel in (FRONT, BACK) or channel.rpartition(".")[2] in ALPHAS


def obstacle(part: ExrPart, channels: Collection[str]) -> str | None:
    """What keeps these channels from being flattened."""
    if FRONT not in part.channels:
        return "deep without a depth channel (Z)"
    return None if all(alpha_of(name, part.channels) for name in channels) else "deep without an alpha channel (A)"


class DeepPixels(PartPixels):
    def fill(self, targets: Sequence[tuple[str, Array]]) -> None:
        def fill_run(run: Sequence[int]) -> None:
            samples = self._samples(run)
            for name, target in targets:
                coverage = samples.coverage(name)
                flat = coverage.flat_alpha() if name.rpartition(".")[2] in ALPHAS else coverage.flattened(samples[name])
                for number, chunk, pixels in zip(run, samples.chunks, samples.by_pixels(flat), strict=True):
                    target[self._part.place(number)] = pixels.reshape(chunk.counts.shape)

        self._each(fill_run, self._runs())

    def replaced(self, sources: Mapping[str, str], changes: Mapping[str, Array], spool: IO[bytes]) -> Part:
        part = self._part.with_channels(sources)

        def encode(run: Sequence[int]) -> Encoded:
            samples, changed = self._samples(run), {}
            for name, plane in changes.items():
                if not places_samples(source := sources[name]):
                    wanted = np.concatenate([plane[part.place(number)].ravel() for number in run], dtype=np.float32)
                    color = samples.coverage(source).redistributed(samples[source], wanted)
                    changed[name] = samples.by_samples(color)
            return {
                number: chunk.encoded(
                    {name: changed[name][at] if name in changed else chunk[sources[name]] for name in part.channels},
                    part,
                )
                for at, (number, chunk) in enumerate(zip(run, samples.chunks, strict=True))
            }

        return self._spooled(part, encode, self._runs(), spool)

    def _samples(self, run: Sequence[int]) -> "_Samples":
        part = self._part
        return _Samples(part, [DeepChunk(part, self._chunk(number), part.place(number)) for number in run])


class _Samples:
    """The samples of several chunks, end to end."""

    def __init__(self, part: ExrPart, chunks: Sequence[DeepChunk]) -> None:
        self._channels, self.chunks = part.channels, chunks
        self._lists = Lists(np.concatenate([chunk.counts.ravel() for chunk in chunks]))
        self._coverages: dict[str, Coverage] = {}

    def __getitem__(self, channel: str) -> Array:
        return np.concatenate([chunk[channel] for chunk in self.chunks])

    def coverage(self, channel: str) -> Coverage:
        alpha = alpha_of(channel, self._channels)
        assert alpha, channel
        if alpha not in self._coverages:
            back = BACK if BACK in self._channels else FRONT
            self._coverages[alpha] = Coverage(self._lists, self[alpha], self[FRONT], self[back])
        return self._coverages[alpha]

    def by_pixels(self, pixels: Array) -> list[Array]:
        return np.split(pixels, np.cumsum([chunk.counts.size for chunk in self.chunks[:-1]], dtype=int))

    def by_samples(self, samples: Array) -> list[Array]:
        return np.split(samples, np.cumsum([chunk.counts.sum() for chunk in self.chunks[:-1]], dtype=int))
