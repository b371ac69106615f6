"""Pickled messages over a pair of unbuffered pipes, which hold no lock that a fork could copy."""

import pickle
from typing import IO, Any, Literal, NamedTuple

GREETING = b"\0denoise worker\0"
"""The worker's first output. Whatever Python's start-up printed before it is skipped."""
LENGTH_BYTES = 8


class Request(NamedTuple):
    method: str
    arguments: tuple[Any, ...]
    limit_s: float


class Reply(NamedTuple):
    """A request gets any number of `progress` replies, and then one of the other kinds."""

    kind: Literal["progress", "result", "error"]
    value: Any


def send(pipe: IO[bytes], message: Request | Reply) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    rest = memoryview(len(data).to_bytes(LENGTH_BYTES) + data)
    while rest:
        rest = rest[pipe.write(rest) :]


def receive(pipe: IO[bytes]) -> Any:
    """Raises `EOFError` once the other process has gone."""
    return pickle.loads(_read(pipe, int.from_bytes(_read(pipe, LENGTH_BYTES))))


def await_greeting(pipe: IO[bytes]) -> None:
    seen = _read(pipe, len(GREETING))
    while seen != GREETING:
        seen = seen[1:] + _read(pipe, 1)


def _read(pipe: IO[bytes], count: int) -> bytearray:
    data = bytearray()
    while len(data) < count:
        if not (piece := pipe.read(min(count - len(data), 1 << 20))):
            raise EOFError
        data += piece
    return data
