"""The built zip is installed in a new profile of a Blender that has nothing else.

BLENDER_PYTHON names a Python that has `bpy` and no more. BLENDER_ZIP may name a zip that is built already.
"""

import gzip
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

import build_blender
import pytest

from systems import WINE

SCRIPT = Path(__file__).with_name("in_blender.py")


@pytest.fixture(scope="session")
def blender_python():
    return os.environ.get("BLENDER_PYTHON") or pytest.skip("it needs BLENDER_PYTHON, a Python with bpy")


@pytest.fixture(scope="session")
def extension_zip(blender_python, tmp_path_factory):
    if "BLENDER_ZIP" in os.environ:
        return Path(os.environ["BLENDER_ZIP"])
    folder, here = tmp_path_factory.mktemp("zip"), (sys.platform, platform.machine())
    name = next(name for name, it in build_blender.PLATFORMS.items() if (it.sys_platform, it.machine) == here)
    subprocess.run([sys.executable, build_blender.__file__, folder, "--platform", name], check=True)
    return next(folder.glob("*.zip"))


@pytest.fixture(scope="session")
def profile(blender_python, extension_zip, tmp_path_factory):
    folder = tmp_path_factory.mktemp("profile")
    run_in_blender(blender_python, folder, folder, "install", str(extension_zip))
    if WINE:  # Blender maps an uncompressed file in a way that Wine lacks.
        preferences = folder / "config" / "userpref.blend"
        preferences.write_bytes(gzip.compress(preferences.read_bytes()))
    return folder


@pytest.fixture
def blender(blender_python, profile, tmp_path):
    """Runs a function of `in_blender.py` in a new process, and returns its result and what was printed."""
    return lambda *call: run_in_blender(blender_python, profile, tmp_path, *call)


def run_in_blender(python, profile, folder, *call):
    """The cache is the profile's own, so the weights can come only from Blender."""
    environment = {name: text for name, text in os.environ.items() if not name.startswith(("DENOISE_", "PYTHON"))}
    environment |= {"BLENDER_USER_RESOURCES": str(profile), "DENOISE_CACHE": str(profile / "cache"), "no_proxy": "*"}
    done = subprocess.run(
        [python, SCRIPT, json.dumps(call)],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    assert done.returncode == 0 and not re.search("ReferenceError|EXR_ERR", done.stdout), done.stdout[-4000:]
    return json.loads((folder / "result.json").read_text(encoding="utf-8")), done.stdout
