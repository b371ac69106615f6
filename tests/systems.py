"""What this system lacks, found by trying, so that a test is skipped only where it cannot run."""

import ctypes
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def _works(attempt):
    with tempfile.TemporaryDirectory() as folder, suppress(OSError):
        return bool(attempt(Path(folder)))
    return False


def _link(folder):
    (folder / "link").symlink_to("target")
    return (folder / "link").is_symlink()


def _long_path(folder):
    (deep := folder / ("a" * 200) / ("b" * 200)).mkdir(parents=True)
    return os.path.realpath(deep / "absent")


def _other_case(folder):
    (folder / "a").touch()
    return (folder / "A").exists()


HAS_SYMLINKS, HAS_LONG_PATHS, IGNORES_CASE = map(_works, (_link, _long_path, _other_case))

needs_long_paths = pytest.mark.skipif(not HAS_LONG_PATHS, reason="paths end at 260 characters here, as under Wine")
needs_prompt_deletion = pytest.mark.skipif(WINE, reason="Wine lists a deleted file for as long as it is open")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this")
posix_only = pytest.mark.skipif(WINDOWS, reason="Windows has no such signals, limits or terminals")
windows_only = pytest.mark.skipif(not WINDOWS, reason="only Windows has this")


def skip_for_symlink(*_, **__):
    pytest.skip("no symbolic links can be made here, as under Wine")
