"""Generated kernels that are committed, so that a refactoring can be seen to leave them unchanged."""

import os
from pathlib import Path


def assert_snapshot(test_file, name, source):
    """After a deliberate change, set UPDATE_SNAPSHOTS=1, run the test, and read the difference."""
    path = Path(test_file).with_name("snapshots") / name
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(source)
    assert source == path.read_text()
