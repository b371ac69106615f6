"""Rescales a network's channels so that integer products lose less, without changing what it computes.

All channels of a patch are rounded with one step, so a channel of small values that the next layer weighs heavily would
take most of the error. ReLU and pooling let a positive factor pass, so a layer can make such a channel larger and its
readers divide by as much.
"""

import numpy as np
from numpy.typing import NDArray

from ..graph import Network, Parameters

LEAST_SENSITIVITY = 1e-4
"""A channel that nothing reads is treated as if it had this share of its tensor's mean sensitivity."""


def balanced(network: Network) -> Network:
    """The factors are the fourth roots of the sensitivities, which shares the error between samples and weights."""
    first, *convs = network.graph.nodes
    with np.errstate(all="ignore"):
        sensitivities = _sensitivities(network)
        ratios = {name: it / sensitivities[first.name].mean() for name, it in sensitivities.items()}
        factors = {name: np.nan_to_num(it**0.25, nan=1).clip(1e-3, 1e3) for name, it in ratios.items()}
        factors[first.name][:] = factors[convs[-1].name][:] = 1
        parameters = {}
        for conv in convs:
            weight, bias = network.parameters[conv.name]
            made, read = factors[conv.name], np.concatenate([factors[source.name] for source in conv.sources])
            parameters[conv.name] = Parameters(weight * (made[:, None] / read)[..., None, None], bias * made)
    return Network(network.graph, parameters)


def _sensitivities(network: Network) -> dict[str, NDArray[np.float32]]:
    """For each channel, the sum of its squared weights, in which a reader's outputs count by their own sensitivity.

    The first layer is too narrow for integers, so its use of the input is left out.
    """
    graph = network.graph
    sums = {name: np.zeros(shape.channels, np.float32) for name, shape in graph.shapes.items()}
    sums[graph.nodes[-1].name] += 1
    for conv in graph.nodes[:1:-1]:
        weight = network.parameters[conv.name].weight.astype(np.float32)
        shares = np.einsum(
            "o,oi->i", sums[conv.name] / sums[conv.name].mean(), np.einsum("oiyx,oiyx->oi", weight, weight)
        )
        for source in conv.sources:
            own, shares = np.split(shares, [len(sums[source.name])])
            sums[source.name] += own
    return {name: it + LEAST_SENSITIVITY * it.mean() for name, it in sums.items()}
