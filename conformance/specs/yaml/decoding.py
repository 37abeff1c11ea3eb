"""A file's bytes as text, however an editor saved them."""

import json
import re
import unicodedata
from pathlib import Path

from conformance.specs import limits
from conformance.specs.yaml.problems import Problem, SpecError

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_ESCAPED_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)


def read_text(path: Path, shown: str) -> str:
    try:
        with path.open("rb") as stream:
            data = b""
            while len(data) <= limits.FILE_BYTES and (chunk := stream.read(2**22)):
                data += chunk
    except OSError as error:
        raise SpecError(Problem(shown, 0, "", f"can't be read: {error.strerror}")) from error
    if len(data) > limits.FILE_BYTES:
        message = f"larger than the limit of {limits.FILE_BYTES >> 20} MiB; split it"
        raise SpecError(Problem(shown, 0, "", message))
    text = _decode(data, shown).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = text.removesuffix("\x1a")  # the end-of-file mark of some Windows tools
    text = unicodedata.normalize("NFC", text)  # so that an accented name gives one id
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise SpecError(Problem(shown, line, "", f"control character U+{ord(control[0]):04X}; remove it"))
    if path.suffix.lower() == ".json":
        # The one piece of JSON that a YAML parser refuses.
        text = _ESCAPED_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
    return text


def _decode(data: bytes, shown: str) -> str:
    # JSON and YAML tell their encodings apart in the same way: by a BOM, or else by zero bytes.
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        message = f"byte 0x{error.object[error.start]:02X} is not valid {encoding}; save the file as UTF-8"
        raise SpecError(Problem(shown, line, "", message)) from error
