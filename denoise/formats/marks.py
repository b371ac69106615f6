"""The mark is text in an output's header that says what denoised it.

EXR and PNG have named fields, and give it one. The other formats have only free text, where it takes one line.
"""

import re

NAME = "denoised"
LINE = re.compile(rf"^(?:# )?{NAME}: ([ -~]*)(?:\r?\n|\Z)", re.MULTILINE)


def line(mark: str) -> str:
    """The line is printable ASCII, whatever the mark holds."""
    return f"{NAME}: {mark.encode('unicode_escape').decode()}"


def comment(mark: str) -> bytes:
    """The line as the text headers of PNM and HDR hold it, or nothing for an empty mark."""
    return f"# {line(mark)}\n".encode() if mark else b""


def found_in(text: str | bytes) -> str:
    match = LINE.search(text if isinstance(text, str) else text.decode("latin-1"))
    return match[1].encode().decode("unicode_escape", "replace") if match else ""


def without(text: str) -> str:
    return LINE.sub("", text)


def appended(text: str, mark: str) -> str:
    """The text with the mark as its last line, in place of any earlier mark."""
    return "\n".join(filter(None, (without(text).rstrip("\n"), line(mark)))) if mark else text
