"""A CUDA convolution is a fixed source specialised by a plan, so its launch is what is generated."""

from pprint import pformat

import pytest

from denoise_kernels.cuda import planner
from denoise_kernels.cuda.schedules import AMPERE, HOPPER
from networks import network_of
from snapshots import assert_snapshot


@pytest.mark.parametrize("family", [AMPERE, HOPPER], ids=lambda family: family.folder)
def test_snapshot_of_a_convolution_with_an_upsampled_and_a_plain_source(family):
    network = network_of("rt_hdr_small.tza")
    launches = planner.sample_launches(network.graph, prepared := planner.prepare_network(network, family))
    launch = launches[list(prepared).index("dec_conv2a")]
    assert_snapshot(__file__, f"dec_conv2a_{family.folder}.txt", pformat(launch._asdict(), width=120) + "\n")
