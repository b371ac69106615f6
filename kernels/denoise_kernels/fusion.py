"""Graph rewrites that fold pooling, concatenation and upsampling into the convolutions beside them."""

from collections.abc import Callable
from dataclasses import replace

from .dump import dump
from .graph import Concat, Conv, Graph, Node, Pool, Source, Upsample


def fuse_pooling(graph: Graph) -> Graph:
    """A convolution that only a pooling reads stores the pooled tensor."""
    fused = {
        node.name: node.sources[0].name
        for node in graph.nodes
        if isinstance(node, Pool)
        and isinstance(producer := graph[node.sources[0].name], Conv)
        and not producer.pooled
        and graph.readers(producer.name) == [node]
    }
    nodes: list[Node] = []
    for node in graph.nodes:
        if isinstance(node, Conv) and node.name in fused.values():
            node = replace(node, pooled=True)
        if node.name not in fused:
            sources = tuple(Source(fused.get(s.name, s.name), s.upsampled) for s in node.sources)
            nodes.append(replace(node, sources=sources))  # type: ignore[arg-type]  # the count is unchanged
    return Graph(tuple(nodes))


def fuse_concatenation(graph: Graph) -> Graph:
    """A convolution reads the parts of a concatenation where they lie."""
    return _read_through(graph, Concat)


def fuse_upsampling(graph: Graph) -> Graph:
    """A convolution reads the small tensor in place of its enlargement."""
    return _read_through(graph, Upsample)


def _read_through(graph: Graph, kind: type[Concat | Upsample]) -> Graph:
    """Remove each node of this kind whose only reader is a convolution."""
    nodes = {node.name: node for node in graph.nodes}
    for node in graph.nodes:
        readers = graph.readers(node.name)
        if not isinstance(node, kind) or len(readers) != 1:
            continue
        reader = nodes.get(readers[0].name)
        if isinstance(reader, Conv) and Source(node.name) in reader.sources:
            at = reader.sources.index(Source(node.name))
            inner = tuple(Source(s.name, kind is Upsample) for s in node.sources)
            nodes[reader.name] = replace(reader, sources=reader.sources[:at] + inner + reader.sources[at + 1 :])
            del nodes[node.name]
    return Graph(tuple(nodes.values()))


PASSES: tuple[Callable[[Graph], Graph], ...] = (fuse_pooling, fuse_concatenation, fuse_upsampling)


def fuse(graph: Graph) -> Graph:
    """Run every pass. Of a UNet this leaves the input and the convolutions."""
    graph.verify()
    dump("graph.0.built.txt", graph)
    for number, rewrite in enumerate(PASSES, 1):
        graph = rewrite(graph)
        graph.verify()
        dump(f"graph.{number}.{rewrite.__name__}.txt", graph)
    return graph
