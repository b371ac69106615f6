"""A generated WGSL convolution. It needs no adapter."""

from denoise_kernels.webgpu.emit_convolution import emit_convolution
from denoise_kernels.webgpu.schedule import Schedule
from networks import network_of
from snapshots import assert_snapshot


def test_snapshot_of_a_convolution_with_an_upsampled_and_a_plain_source():
    graph = network_of("rt_hdr_small.tza").graph
    assert_snapshot(__file__, "dec_conv2a.wgsl", emit_convolution(Schedule.of(graph, graph["dec_conv2a"], False)))
