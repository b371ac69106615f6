"""The examples, and the Python in the docs, run as they stand."""

import re
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from PIL import Image

from denoise.devices import discovery
from support import ROOT


@pytest.mark.parametrize(("name", "needs"), [("mitsuba_render", "mitsuba"), ("wgpu_path_tracer", "wgpu")])
def test_an_example_gives_a_clean_picture(tmp_path, name, needs):
    if not find_spec(needs) or (needs == "wgpu" and not discovery.wgpu_gpus()):
        pytest.skip(f"it needs {needs}")
    # The name is relative, since Mitsuba on Windows opens only plain paths.
    subprocess.run([sys.executable, ROOT / "examples" / f"{name}.py", "out.png"], cwd=tmp_path, check=True, timeout=150)
    picture = np.asarray(Image.open(tmp_path / "out.png").convert("L"), float)
    assert picture.std() > 10 and np.median(abs(np.diff(picture, 2))) <= 1


@pytest.mark.parametrize(
    "page",
    ["README.md", "docs/api.md", "docs/renderers.md", "docs/animation.md", "docs/passes.md", "docs/averaging.md"],
)
def test_the_python_in_a_page(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)
    names = {}
    exec("\n".join(blocks), names)
    assert np.isfinite(names["clean"]).all()
