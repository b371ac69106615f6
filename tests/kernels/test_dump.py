"""`DENOISE_DUMP` shows each step from weights to machine code."""

import os
import subprocess
import sys

SCRIPT = "import denoise, numpy; denoise.denoise(numpy.ones((20, 40)), exact=True, device='cpu', quality='fast')"


def test_dump_holds_graphs_plans_and_kernels(tmp_path):
    folder = tmp_path / "new" / "dump"
    subprocess.run([sys.executable, "-c", SCRIPT], env=os.environ | {"DENOISE_DUMP": str(folder)}, check=True)
    graphs = sorted(folder.glob("graph.*"))
    steps = ["built", "fuse_pooling", "fuse_concatenation", "fuse_upsampling"]
    assert [path.name.split(".")[2] for path in graphs] == steps
    assert [len(path.read_text().splitlines()) for path in graphs] == [29, 25, 21, 17]
    assert (folder / "tiles.txt").read_text().count("Tile(") == 1
    assert "Task(" in (folder / "plan.48x32.txt").read_text()
    assert ["run_stage_task" in path.read_text() for path in folder.glob("core-*.ll")] == [True]
    assert len(list(folder.glob("map-*.ll"))) == 4
