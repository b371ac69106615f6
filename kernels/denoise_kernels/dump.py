"""`DENOISE_DUMP=FOLDER` saves graphs, plans and kernels for reading."""

import os
from pathlib import Path

from .backend import BackendError


def dump_folder() -> Path | None:
    folder = os.environ.get("DENOISE_DUMP")
    return Path(folder) if folder else None


def dump(name: str, content: object) -> None:
    if folder := dump_folder():
        text = "".join(f"{item}\n" for item in content) if isinstance(content, list) else str(content)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        except OSError as error:
            raise BackendError(
                f"cannot write to DENOISE_DUMP, {folder}: {error.strerror}. Correct it or unset it"
            ) from None
