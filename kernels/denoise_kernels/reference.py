"""A plain numpy interpreter. It defines what every pass and every back end must compute."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import pixels
from .backend import RIM_STEP, Border, Frame, Image, border_margins
from .expressions import Expr, evaluate
from .graph import Conv, Network, Parameters, Upsample, halves
from .regions import Span

Tensor = NDArray[np.floating[Any]]


def run_network(network: Network, encoded: Tensor) -> Tensor:
    """`encoded` is (height, width, channels), with sides that are multiples of the graph's alignment."""
    first, *rest = network.graph.nodes
    tensors = {first.name: encoded}
    for node in rest:
        parts = [_upsample(tensors[s.name]) if s.upsampled else tensors[s.name] for s in node.sources]
        tensor = np.concatenate(parts, axis=2)
        if isinstance(node, Conv):
            tensor = _convolve(tensor, network.parameters[node.name])
        if isinstance(node, Upsample):
            tensor = _upsample(tensor)
        tensors[node.name] = _pool(tensor) if halves(node) else tensor
    return tensors[rest[-1].name]


def run_frame(network: Network, frame: Frame) -> None:
    """Fill `frame.output`, without tiles."""
    margins = border_margins(frame.borders, network.graph)
    coding, (height, width, channels) = frame.coding, frame.output.shape
    scale = exposure(frame.inputs[0], coding.meter) if frame.scale is None else frame.scale
    parts = [evaluate(expr, _rgb(image), scale) for image, expr in zip(frame.inputs, coding.encode, strict=True)]
    spans = [
        Span(-m, size + m).rounded(network.graph.alignment) for m, size in zip(margins, (height, width), strict=True)
    ]
    encoded = _with_borders(np.concatenate(parts, axis=2), frame.borders, spans)
    output = run_network(network, encoded)[-spans[0].start :, -spans[1].start :]
    linear = evaluate(coding.linearize, output[:height, :width])
    with np.errstate(over="ignore"):
        if channels == 1:
            linear = linear.mean(axis=2, keepdims=True)
        frame.output[...] = evaluate(coding.store, linear, scale)


def exposure(image: Image, meter: Expr) -> float:
    luminance = evaluate(meter, _rgb(image)).astype(np.float64) @ pixels.LUMINANCE
    for axis, size in enumerate(luminance.shape):
        bins = pixels.exposure_bins(size)
        edges = np.arange(bins + 1) * size // bins
        luminance = np.add.reduceat(luminance, edges[:-1], axis) / np.expand_dims(np.diff(edges), 1 - axis)
    return pixels.exposure_scale(luminance)


def _with_borders(image: Tensor, borders: Sequence[Border], spans: Sequence[Span]) -> Tensor:
    """What a window over these spans sees."""
    axes = list(zip(borders, spans, image.shape, strict=False))
    rows, columns = (
        border.indices(Span(start - RIM_STEP, stop + RIM_STEP), size) for border, (start, stop), size in axes
    )
    seen = np.pad(image, ((0, 1), (0, 1), (0, 0)))[rows][:, columns]  # -1 finds the zeros
    rim_rows, rim_columns = (np.isin(np.arange(*span), (-1, size)) & (it is Border.MIRROR) for it, span, size in axes)
    y, x = np.indices((len(rim_rows), len(rim_columns))) + RIM_STEP
    down, across = RIM_STEP * rim_columns, RIM_STEP * rim_rows[:, None]
    return np.asarray(np.median([seen[y + down * side, x + across * side] for side in (-1, 0, 1)], axis=0))


def _rgb(image: Image) -> Image:
    return np.broadcast_to(image, (*image.shape[:2], 3))


def _convolve(tensor: Tensor, parameters: Parameters) -> Tensor:
    height, width, _ = tensor.shape
    padded = np.pad(tensor, ((1, 1), (1, 1), (0, 0)))
    taps = np.ascontiguousarray(parameters.weight.transpose(2, 3, 1, 0), tensor.dtype)
    total = sum(padded[y : y + height, x : x + width] @ taps[y, x] for y, x in np.ndindex(3, 3))
    return np.asarray(np.maximum(total + parameters.bias, 0))


def _pool(tensor: Tensor) -> Tensor:
    height, width, channels = tensor.shape
    return np.asarray(tensor.reshape(height // 2, 2, width // 2, 2, channels).max(axis=(1, 3)))


def _upsample(tensor: Tensor) -> Tensor:
    return tensor.repeat(2, axis=0).repeat(2, axis=1)
