"""A YAML file as nodes, however an editor saved it.

Only PyYAML's parser is used. Its loader has no limits and no line numbers, keeps the last of two equal
keys, and reads `1e-5` as text and `no` as false.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from conformance.specs import limits
from conformance.specs.yaml.nodes import MERGE, REFERENCE, Node, merge_sources, merged
from conformance.specs.yaml.problems import Problem, Problems, SpecError, quoted

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,400}(_[0-9]{1,9}){0,9}")
_BASED_INTEGER = re.compile(r"[-+]?0(x[0-9a-f]{1,99}|o[0-7]{1,99}|b[01]{1,99})")
_FLOAT = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.?(nan|inf|infinity)")
# Inside braces YAML cuts `(0, 1)` at its comma, so the closing bracket may be missing.
_TUPLE = re.compile(r"\([-\w$., (]*(?<!j)\)?")
_STANDARD_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null", "seq", "map")}
_TEXT_TAGS = {"!", "tag:yaml.org,2002:str"}
_FREE_TEXT = ("description", "name")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_ESCAPED_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)


def read_documents(path: Path, file: str, problems: Problems, *, all_text: bool = False) -> list[Node]:
    """Returns a node for each document. Raises on what stops the reading, and adds the rest to `problems`.

    `file` is the path as messages show it. With `all_text`, every scalar is text, whatever its tag.
    """
    text = _read_text(path, file)
    try:
        return list(_Composer(text, file, problems, all_text).documents())
    except yaml.MarkedYAMLError as error:
        raise SpecError(_syntax_problem(error, text, file)) from error


def _read_text(path: Path, shown: str) -> str:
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


def _syntax_problem(error: yaml.MarkedYAMLError, text: str, file: str) -> Problem:
    lines = text.split("\n")
    line = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    if re.match(r"[ -]*\t", lines[line]):
        return Problem(file, line + 1, "", "a tab in the indentation; YAML indents with spaces")
    if "nesting depth" in str(error.problem):  # libyaml's own limit, met while it looks ahead
        return Problem(file, line + 1, "", limits.TOO_DEEP)
    message = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark:
        message += f" ({error.context} from line {error.context_mark.line + 1})"
    if lines[line].startswith("```"):
        message += "; remove the Markdown code fence"
    elif any("\xa0" in nearby for nearby in lines[max(line - 1, 0) : line + 1]):
        message += "; this line or the one before has a no-break space"
    elif glued := [number for number, earlier in enumerate(lines[:line], 1) if ":\xa0" in earlier]:
        message += f"; line {glued[-1]} has a no-break space after its key"
    elif "mapping values are not allowed" in message:
        message += "; check the indentation, and put text that holds ': ' in quotes"
    return Problem(file, line + 1, "", message)


def scalar_value(text: str) -> Any:
    """Reads an unquoted scalar as YAML 1.2 does, with Python's `None`, `nan` and `inf`."""
    if _INTEGER.fullmatch(text):
        return int(text)
    folded = text.lower()
    if folded in _WORDS or text == "None":
        return _WORDS.get(folded)
    if _FLOAT.fullmatch(folded):
        return float(folded)
    if _NOT_FINITE.fullmatch(folded):
        return float(folded.replace(".", ""))
    return int(folded, 0) if _BASED_INTEGER.fullmatch(folded) else text


class _Composer:
    def __init__(self, text: str, file: str, problems: Problems, all_text: bool) -> None:
        self._all_text = all_text
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._file = file
        self._problems = problems
        self._anchors: dict[str, Node] = {}
        self._values = 0

    def documents(self) -> Iterator[Node]:
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                yield self._node(next(self._events), "", 0)

    def _node(self, event: Any, key: str, depth: int, key_line: int = 0) -> Node:
        node = Node(None, self._file, key_line or event.start_mark.line + 1, key)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), node)
        self._count(node, 1)
        if depth > limits.NESTING:
            raise replace(node, key="").error(limits.TOO_DEEP)
        if isinstance(event, yaml.ScalarEvent):
            self._read_scalar(event, node)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = node.holding(self._sequence(key, depth + 1))
        else:
            node = node.holding(self._mapping(key, depth + 1))
        if event.tag and event.tag not in _STANDARD_TAGS | _TEXT_TAGS and not self._all_text:
            self._garble(node, f"the tag {quoted(event.tag)} is not allowed; only plain data is")
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, anchor: str, place: Node) -> Node:
        if anchor not in self._anchors:
            raise place.error(f"the alias *{anchor} needs an anchor &{anchor} that ends before it")
        self._count(place, self._anchors[anchor].size)
        return replace(self._anchors[anchor], line=place.line, key=place.key)

    def _count(self, place: Node, values: int) -> None:
        self._values += values
        if self._values > limits.VALUES_PER_FILE:
            limit = f"{limits.VALUES_PER_FILE:,}"
            raise place.error(f"with its aliases written out, the file is past the limit of {limit} values")

    def _read_scalar(self, event: Any, node: Node) -> None:
        node.text = text = event.value
        typed = not self._all_text and (event.tag in _STANDARD_TAGS or not (event.style or event.tag))
        node.value = scalar_value(text) if typed else text
        if isinstance(node.value, str):
            node.varies = bool(REFERENCE.fullmatch(text)) and event.tag not in _TEXT_TAGS
            if typed and _TUPLE.fullmatch(text) and not node.key.endswith(_FREE_TEXT):
                self._garble(node, "a Python tuple; write a list in square brackets, as in [0, 1]")

    def _garble(self, node: Node, message: str) -> None:
        node.garbled = True
        self._problems.add(node.problem(message))

    def _sequence(self, key: str, depth: int) -> list[Node]:
        items: list[Node] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._node(event, f"{key}[{len(items)}]", depth))
        return items

    def _mapping(self, key: str, depth: int) -> dict[str, Node]:
        items: dict[str, Node] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            name = self._node(event, key, depth)
            if isinstance(name.value, dict | list):
                raise name.mismatch("a word as the key")
            path = f"{key}.{name.text[:60]}" if key else name.text[:60]
            child = self._node(next(self._events), path, depth, name.line)
            if name.text not in items:
                items[name.text] = child
            elif not any(item.garbled for item in items.values()):  # the pieces of a tuple look like keys
                first = items[name.text].line
                self._problems.add(child.problem(f"repeated key; it is already on line {first}"))
        # A merge that involves a `$axis` waits for the matrix.
        if MERGE in items and not any(map(_awaits_matrix, merge_sources(items))):
            return merged(items)
        return items


def _awaits_matrix(source: Node) -> bool:
    return source.is_reference or (isinstance(source.value, dict) and MERGE in source.value)
