"""`.ci/blender` runs this under Blender's numpy 1.26, where it covers the code that its other tests do not reach."""

import re
from functools import reduce
from importlib import import_module

import numpy as np

from support import ROOT

SOURCES = [path for folder in ("denoise", "kernels", "weights", "blender") for path in (ROOT / folder).rglob("*.py")]


def test_numpy_has_every_name_that_the_library_uses():
    text = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    names = set(re.findall(r"\bnp\.(\w+(?:\.\w+)*)", text))
    assert len(names) > 100
    assert not [name for name in names if reduce(lambda it, part: getattr(it, part, ...), name.split("."), np) is ...]
    for module, imported in set(re.findall(r"from (numpy[\w.]*) import (.+)", text)):
        assert all(hasattr(import_module(module), name) for name in imported.split(", "))
