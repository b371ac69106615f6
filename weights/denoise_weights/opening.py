"""Opens a file so that it can be deleted while it is open, which on Windows has to be asked for."""

import os
import sys

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID

    READ, WRITE = 0x80000000, 0x40000000
    ACCESS = {os.O_RDONLY: READ, os.O_WRONLY: WRITE, os.O_RDWR: READ | WRITE}
    SHARE_READ_WRITE_DELETE = 7
    CREATE_NEW, OPEN_EXISTING = 1, 3
    _create_file = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
    _create_file.argtypes, _create_file.restype = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE), HANDLE

    def deletable(path: str, flags: int) -> int:
        """An `opener` for `open`, in the modes "r", "r+" and "x"."""
        access, creation = ACCESS[flags & (os.O_WRONLY | os.O_RDWR)], CREATE_NEW if flags & os.O_EXCL else OPEN_EXISTING
        handle = _create_file(path, access, SHARE_READ_WRITE_DELETE, None, creation, 0, None)
        if handle == HANDLE(-1).value:
            error = ctypes.WinError(ctypes.get_last_error())
            error.filename = path
            raise error
        return msvcrt.open_osfhandle(handle, os.O_NOINHERIT)

else:

    def deletable(path: str, flags: int) -> int:
        """An `opener` for `open`, in the modes "r", "r+" and "x"."""
        return os.open(path, flags, 0o666)
