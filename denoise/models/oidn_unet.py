"""Builds the graph of an OIDN-style UNet from a weight file's tensors, which carry no graph themselves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denoise_kernels.graph import Concat, Conv, Graph, Input, Network, Node, Parameters, Pool, Source, Upsample

from ..errors import WeightsError

MAX_CHANNELS = 1024
SHALLOW_ENCODER = [["enc_conv0", "enc_conv1"], ["enc_conv2"], ["enc_conv3"], ["enc_conv4"]]
DEEP_ENCODER = [[f"enc_conv{level}a", f"enc_conv{level}b"] for level in (1, 2, 3, 4)]
BOTTOM = ["enc_conv5a", "enc_conv5b"]
DECODER = [[f"dec_conv{level}a", f"dec_conv{level}b"] for level in (4, 3, 2, 1)]
SHALLOW_LAYERS = [name for level in (*SHALLOW_ENCODER, BOTTOM, *DECODER, ["dec_conv0"]) for name in level]


def build_network(tensors: Mapping[str, NDArray[Any]], origin: str) -> Network:
    """`origin` names the file in errors."""
    large = "enc_conv1b.weight" in tensors
    encoder, last = (DEEP_ENCODER, "dec_conv1c") if large else (SHALLOW_ENCODER, "dec_conv0")
    names = [name for level in (*encoder, BOTTOM, *DECODER, [last]) for name in level]
    try:
        parameters = _parameters(tensors, names)
        graph = _graph(parameters, encoder, last)
        _check_widths(graph, parameters)
    except ValueError as error:
        raise WeightsError(
            f"{origin}: {error}. Use the weights of an Open Image Denoise 2 UNet (small, base or large)"
        ) from None
    return Network(graph, parameters)


def blank_tensors(inputs: int, widths: Sequence[int]) -> dict[str, NDArray[Any]]:
    """Zeros in the shape of the small and base models, with these channels in every layer but the last."""
    made = zip(SHALLOW_LAYERS, (*widths, 3), strict=True)
    parameters = {name: Parameters(np.zeros((width, inputs)), np.zeros(width)) for name, width in made}
    graph, tensors = _graph(parameters, SHALLOW_ENCODER, SHALLOW_LAYERS[-1]), dict[str, NDArray[Any]]()
    for name, (_, bias) in parameters.items():
        tensors |= {f"{name}.weight": np.zeros((len(bias), _given(graph, name), 3, 3)), f"{name}.bias": bias}
    return {name: tensor.astype(np.float16) for name, tensor in tensors.items()}


def with_inputs(tensors: Mapping[str, NDArray[Any]], inputs: int, rest: float = 0) -> dict[str, NDArray[Any]]:
    """The network that this one becomes when all but its first `inputs` channels hold the value `rest`."""
    first = SHALLOW_LAYERS[0] if f"{SHALLOW_LAYERS[0]}.weight" in tensors else DEEP_ENCODER[0][0]
    changed, dropped = dict(tensors), tensors[f"{first}.weight"].shape[1] - inputs
    for layer in first, DECODER[-1][0]:
        weight = tensors[f"{layer}.weight"]
        changed[f"{layer}.weight"], constant = np.split(weight, [weight.shape[1] - dropped], axis=1)
        if rest:
            changed[f"{layer}.bias"] = tensors[f"{layer}.bias"] + rest * constant.sum(axis=(1, 2, 3), dtype=np.float32)
    return changed


def _parameters(tensors: Mapping[str, NDArray[Any]], names: list[str]) -> dict[str, Parameters]:
    expected = [f"{name}.{part}" for name in names for part in Parameters._fields]
    if missing := [name for name in expected if name not in tensors]:
        raise ValueError(f"the tensor {missing[0]} is missing")
    if unused := [name for name in tensors if name not in expected]:
        raise ValueError(f"the tensor {unused[0]!r} belongs to no known layer")
    parameters = {name: Parameters(tensors[f"{name}.weight"], tensors[f"{name}.bias"]) for name in names}
    for name, (weight, bias) in parameters.items():
        if weight.shape[2:] != (3, 3) or bias.shape != weight.shape[:1]:
            raise ValueError(f"{name} has weights {weight.shape} and bias {bias.shape}: not a 3x3 convolution")
        if not 0 < len(bias) <= MAX_CHANNELS:
            raise ValueError(f"{name} has {len(bias)} channels, outside 1 to {MAX_CHANNELS}")
        if not (np.isfinite(weight).all() and np.isfinite(bias).all()):
            raise ValueError(f"{name} holds NaN or infinite values")
    return parameters


def _graph(parameters: Mapping[str, Parameters], encoder: list[list[str]], last: str) -> Graph:
    nodes: list[Node] = [Input("input", parameters[encoder[0][0]].weight.shape[1])]

    def latest() -> tuple[Source]:
        return (Source(nodes[-1].name),)

    def convolve(names: list[str]) -> None:
        for name in names:
            nodes.append(Conv(name, latest(), len(parameters[name].bias)))

    skips: list[Source] = []
    for level, names in enumerate(encoder, 1):
        skips += latest()
        convolve(names)
        nodes.append(Pool(f"pool{level}", latest()))
    convolve(BOTTOM)
    for level, names in zip((4, 3, 2, 1), DECODER, strict=True):
        nodes.append(Upsample(f"upsample{level}", latest()))
        nodes.append(Concat(f"concat{level}", (*latest(), skips.pop())))
        convolve(names)
    convolve([last])
    return Graph(tuple(nodes))


def _given(graph: Graph, name: str) -> int:
    return sum(graph.shapes[source.name].channels for source in graph[name].sources)


def _check_widths(graph: Graph, parameters: Mapping[str, Parameters]) -> None:
    for name, (weight, _) in parameters.items():
        if weight.shape[1] != (given := _given(graph, name)):
            raise ValueError(f"{name} takes {weight.shape[1]} channels, but is given {given}")
    inputs, outputs = (graph.shapes[graph.nodes[i].name].channels for i in (0, -1))
    if inputs not in (3, 6, 9) or outputs != 3:
        raise ValueError(f"the network takes {inputs} channels to {outputs}, rather than 3, 6 or 9 to 3")
