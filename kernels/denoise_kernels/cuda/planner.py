"""Places a window's tensors in one allocation, and lists the network's launches over them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ..arena import Lifetime, share_buffers
from ..graph import Conv, Graph, Network
from .launch import Launch, ceil_div
from .layers import INPUT_CHANNELS, Binding, Layer, Prepared, Tensor
from .schedules import Family, prepare

ALIGNMENT_BYTES = 512


def prepare_network(network: Network, family: Family) -> dict[str, Prepared]:
    convs = (node for node in network.graph.nodes if isinstance(node, Conv))
    return {conv.name: prepare(Layer.of(network, conv), family) for conv in convs}


def place_tensors(graph: Graph, height: int, width: int, start: int = 0) -> tuple[dict[str, Tensor], int]:
    """Return the tensors and the size of their allocation, which must be zero at first.

    Only tensors of one shape share memory, so their borders coincide and stay zero.
    """
    by_shape: dict[Tensor, dict[str, Lifetime]] = defaultdict(dict)
    for step, node in enumerate(graph.nodes):
        level, channels = graph.shapes[node.name]
        shape = Tensor(0, height >> level, width >> level, channels if step else INPUT_CHANNELS)
        last_read = max(map(graph.nodes.index, graph.readers(node.name)), default=step)
        by_shape[shape][node.name] = Lifetime(shape.size_bytes, step, last_read)
    tensors: dict[str, Tensor] = {}
    end = start
    for shape, lifetimes in by_shape.items():
        buffers, stride = share_buffers(lifetimes), ceil_div(shape.size_bytes, ALIGNMENT_BYTES) * ALIGNMENT_BYTES
        tensors |= {name: shape.placed(end + buffer * stride) for name, buffer in buffers.items()}
        end += stride * (max(buffers.values()) + 1)
    return tensors, end - start


def network_launches(
    graph: Graph,
    prepared: Mapping[str, Prepared],
    arrays: Mapping[str, Sequence[int]],
    tensors: Mapping[str, Tensor],
    multiprocessors: int,
) -> list[Launch]:
    """`arrays` has the addresses to which each layer's arrays were uploaded."""
    launches = []
    for node in graph.nodes[1:]:
        sources = [tensors[source.name] for source in node.sources]
        launches.append(
            prepared[node.name].launch(Binding(sources, tensors[node.name], arrays[node.name], multiprocessors))
        )
    return launches


def sample_launches(graph: Graph, prepared: Mapping[str, Prepared]) -> list[Launch]:
    """These launches refer to no real memory. They serve to name and compile the kernels."""
    arrays = {name: [0] * len(layer.arrays) for name, layer in prepared.items()}
    return network_launches(graph, prepared, arrays, place_tensors(graph, 256, 256)[0], 1)
