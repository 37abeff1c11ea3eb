"""Messages between processes: a JSON header and raw buffers."""

import json
import struct
from collections.abc import Sequence
from typing import IO, Any

# A worker's first words. Whatever came before them on its stdout is noise.
GREETING = b"\0conformance worker\0\n"
# Follows a dead process's last output in the log, so that the host knows when it has read it all.
END_OF_LOG = b"\0end of log\0\n"

Header = dict[str, Any]
Buffer = bytes | bytearray | memoryview
Message = tuple[Header, list[bytearray]]

_LENGTH = struct.Struct("<Q")


def send(stream: IO[bytes], header: Header, buffers: Sequence[Buffer] = ()) -> None:
    text = json.dumps([header, [len(buffer) for buffer in buffers]]).encode()
    stream.write(_LENGTH.pack(len(text)) + text)
    for buffer in buffers:
        stream.write(buffer)
    stream.flush()


def receive(stream: IO[bytes]) -> Message:
    """Returns the next message. Raises EOFError if the other side has gone."""
    (length,) = _LENGTH.unpack(_read(stream, _LENGTH.size))
    header, lengths = json.loads(_read(stream, length))
    return header, [_read(stream, length) for length in lengths]


def _read(stream: Any, length: int) -> bytearray:
    data = bytearray(length)
    if length and stream.readinto(data) != length:
        raise EOFError
    return data
