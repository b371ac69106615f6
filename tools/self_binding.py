"""Makes a Linux wheel's libraries call their own functions, as linking them with `-Bsymbolic` would have.

Blender's program has OpenEXR and libdeflate loaded, in other versions than the wheels have built in. Linux would send
the wheels' inner calls to those. Windows and macOS never do that.
"""

import base64
import hashlib
import re
import struct
import zipfile
from pathlib import Path

PT_DYNAMIC, DT_NULL, DT_SYMBOLIC = 2, 0, 16
DYNAMIC_ENTRY = struct.Struct("<qQ")


def self_bound(library: bytes) -> bytes:
    """The library is a 64-bit ELF file. Its flag takes one of the spare entries that end the dynamic section."""
    table, entry_bytes, count = struct.unpack_from("<32xQ14xHH", library)
    segments = (struct.unpack_from("<I4xQ16xQ", library, table + number * entry_bytes) for number in range(count))
    start, size = next((start, size) for kind, start, size in segments if kind == PT_DYNAMIC)
    tags = [tag for tag, _ in DYNAMIC_ENTRY.iter_unpack(library[start : start + size])]
    if DT_SYMBOLIC in tags:
        return library
    if tags.index(DT_NULL) == len(tags) - 1:
        raise ValueError("a library's dynamic section has no spare entry")
    changed = bytearray(library)
    DYNAMIC_ENTRY.pack_into(changed, start + tags.index(DT_NULL) * DYNAMIC_ENTRY.size, DT_SYMBOLIC, 0)
    return bytes(changed)


def rewrite(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        entries = archive.infolist()
        contents = {entry.filename: archive.read(entry) for entry in entries}
    record = next(name for name in contents if name.endswith(".dist-info/RECORD"))
    for name in [name for name in contents if re.search(r"\.so(\.\d+)*$", name)]:
        bound = self_bound(contents[name])
        contents[record] = contents[record].replace(_digest(contents[name]), _digest(bound))
        contents[name] = bound
    with zipfile.ZipFile(wheel, "w") as archive:
        for entry in entries:
            archive.writestr(entry, contents[entry.filename])


def _digest(content: bytes) -> bytes:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
