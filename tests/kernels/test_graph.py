"""Graphs built from tensors, the passes over them, and the halo that they imply."""

import numpy as np
import pytest

from denoise import WeightsError
from denoise.models.oidn_unet import build_network
from denoise_kernels.fusion import PASSES, fuse
from denoise_kernels.graph import Concat, Conv, Graph, Input, Network, Pool, Source, Upsample
from denoise_kernels.reference import run_network
from denoise_kernels.regions import Span, halo, needed_spans
from networks import network_of, tiny_tensors

architectures = pytest.mark.parametrize("large", [False, True], ids=["base", "large"])


@architectures
def test_each_pass_changes_the_graph_and_not_the_result(large):
    network = build_network(tiny_tensors(large=large), "test")
    graph, encoded = network.graph, np.random.default_rng(0).random((32, 48, 9), np.float32)
    expected = run_network(network, encoded)
    assert expected.std() > 0.01
    for rewrite in PASSES:
        before, graph = graph, rewrite(graph)
        graph.verify()
        assert len(graph.nodes) == len(before.nodes) - 4
        np.testing.assert_array_equal(run_network(Network(graph, network.parameters), encoded), expected)
    assert graph == fuse(network.graph) == fuse(graph)
    assert all(isinstance(node, Conv) for node in graph.nodes[1:])


def test_a_tensor_with_two_readers_is_not_fused():
    graph = Graph(
        (
            Input("input", 3),
            Conv("a", (Source("input"),), 4),
            Pool("pool", (Source("a"),)),
            Upsample("up", (Source("pool"),)),
            Concat("joined", (Source("up"), Source("a"))),
            Conv("b", (Source("joined"),), 4),
            Conv("c", (Source("joined"), Source("b"), Source("up")), 3),
        )
    )
    assert fuse(graph) == graph


@pytest.mark.parametrize(
    ("nodes", "complaint"),
    [
        ([Conv("a", (Source("ghost"),), 3)], "undefined"),
        ([Conv("input", (Source("input"),), 3)], "twice"),
        ([Pool("a", (Source("input"),))], "full resolution"),
        ([Pool("a", (Source("input"),)), Concat("b", (Source("a"), Source("input")))], "mixes levels"),
        ([Conv("a", (Source("input"),), 3), Conv("b", (Source("input"),), 3)], "nothing reads"),
    ],
)
def test_verification_finds_broken_graphs(nodes, complaint):
    with pytest.raises(AssertionError, match=complaint):
        Graph((Input("input", 3), *nodes)).verify()


@pytest.mark.parametrize(("name", "expected"), [("rt_hdr_small.tza", 80), ("rt_hdr.tza", 80), ("rt_alb_large.tza", 96)])
def test_official_halo(name, expected):
    graph = network_of(name).graph
    assert (halo(graph), graph.alignment) == (expected, 16)


@architectures
def test_derived_spans_are_the_pixels_that_the_interpreter_reads(large):
    network = build_network(tiny_tensors(large=large, widths=[2]), "test")
    nodes = fuse(network.graph).nodes
    spans = [needed_spans(nodes, Span(x, x + 1))["input"] for x in range(272)]
    for spoiled in range(128, 144):
        encoded = np.zeros((16, 272, 9))
        encoded[:, spoiled] = np.nan
        reached = np.isnan(run_network(network, encoded)[0, :, 0])
        assert reached.tolist() == [spoiled in range(*span) for span in spans]


@pytest.mark.parametrize(("large", "expected"), [(False, 80), (True, 96)])
def test_the_halo_suffices_and_a_smaller_one_does_not(large, expected):
    """NaN spreads along every path of the interpreter, however small its weights."""
    network = build_network(tiny_tensors(large=large, widths=[2]), "test")
    assert halo(network.graph) == halo(fuse(network.graph)) == expected

    def reaches(spoiled):
        encoded = np.zeros((16, 272, 9))
        encoded[:, spoiled] = np.nan
        return np.isnan(run_network(network, encoded)[:, 128:144]).any()

    assert not reaches(slice(128 - expected)) and not reaches(slice(144 + expected, None))
    assert reaches(slice(128 - expected + 16)) and reaches(slice(144 + expected - 16, None))


@architectures
def test_widths_come_from_the_shapes(large):
    tensors = tiny_tensors(3, inputs=6, large=large, widths=range(1, 70))
    shapes = build_network(tensors, "test").graph.shapes
    assert shapes["input"].channels == 6
    biases = {name.removesuffix(".bias"): len(bias) for name, bias in tensors.items() if name.endswith(".bias")}
    assert {name: shapes[name].channels for name in biases} == biases


def changed(name, change):
    tensors = tiny_tensors()
    return tensors | {name: change(tensors[name])}


@pytest.mark.parametrize(
    ("tensors", "complaint"),
    [
        ({}, "enc_conv0.weight is missing"),
        ({k: v for k, v in tiny_tensors().items() if k != "dec_conv3b.bias"}, "dec_conv3b.bias is missing"),
        ({k: v for k, v in tiny_tensors(large=True).items() if k != "dec_conv1c.bias"}, "dec_conv1c.bias is missing"),
        (tiny_tensors() | {"attention.bias": np.zeros(3)}, "'attention.bias' belongs to no known layer"),
        (changed("enc_conv2.weight", lambda w: w[..., :2]), "enc_conv2 .* not a 3x3"),
        (changed("enc_conv2.weight", np.ravel), "enc_conv2 .* not a 3x3"),
        (changed("enc_conv2.bias", lambda b: b[1:]), "enc_conv2 .* not a 3x3"),
        (changed("dec_conv2a.weight", lambda w: w[:, 1:]), "dec_conv2a takes"),
        (changed("enc_conv3.weight", lambda w: w * np.nan), "enc_conv3 holds NaN"),
        (changed("enc_conv3.bias", lambda b: b * np.inf), "enc_conv3 holds NaN or infinite"),
        (tiny_tensors() | {"enc_conv0.weight": np.zeros((0, 9, 3, 3)), "enc_conv0.bias": np.zeros(0)}, "0 channels"),
        (tiny_tensors() | {"enc_conv0.weight": np.zeros((1025, 9, 3, 3)), "enc_conv0.bias": np.zeros(1025)}, "1025"),
        (tiny_tensors(inputs=4), "takes 4 channels"),
        (changed("dec_conv0.weight", lambda w: w[:2]) | {"dec_conv0.bias": np.zeros(2)}, "9 channels to 2"),
    ],
)
def test_tensors_that_make_no_unet(tensors, complaint):
    with pytest.raises(WeightsError, match=f"^mine.tza: .*{complaint}"):
        build_network(tensors, "mine.tza")
