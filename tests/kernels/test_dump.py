"""`DENOISE_DUMP` shows each step from weights to machine code."""

import os
import subprocess
import sys
from itertools import pairwise

from llvmlite import binding as llvm

from denoise.models.choice import Models
from denoise.options import Options
from denoise_kernels.regions import Region, Span

SCRIPT = "import denoise, numpy; denoise.denoise(numpy.ones((20, 40)), exact=True, device='cpu', quality='fast')"


def test_dump_holds_graphs_plans_and_kernels(tmp_path):
    folder = tmp_path / "new" / "dump"
    subprocess.run([sys.executable, "-c", SCRIPT], env=os.environ | {"DENOISE_DUMP": str(folder)}, check=True)
    graphs = sorted(folder.glob("graph.*"))
    steps = ["built", "fuse_pooling", "fuse_concatenation", "fuse_upsampling"]
    assert [path.name.split(".")[2] for path in graphs] == steps
    for (before, after), fused in zip(pairwise(graphs), ("Pool(", "Concat(", "Upsample("), strict=True):
        assert fused in before.read_text() and fused not in after.read_text()
    assert graphs[-1].read_text() == str(Models(Options(quality="fast")).official("hdr").network.graph)
    (tile,) = (folder / "tiles.txt").read_text().splitlines()
    assert tile.endswith(f"output={Region(Span(0, 20), Span(0, 40))})")
    assert "Task(" in (folder / "plan.48x32.txt").read_text()
    modules = [llvm.parse_assembly(path.read_text()) for path in folder.glob("*.ll")]
    assert {"run_stage_task", "map"} <= {function.name for module in modules for function in module.functions}
