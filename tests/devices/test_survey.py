"""The exposure pass on the CPU. The GPUs' folders hold the same test."""

from contextlib import closing

from denoise.devices.engine import open_cpu
from denoise.options import Options
from gpu_support import check_surveys


def test_the_survey_is_returned_and_can_stop_the_frame():
    with closing(open_cpu(Options(tile_size=16))) as engine:
        check_surveys(engine.run)
