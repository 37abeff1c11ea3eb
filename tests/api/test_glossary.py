"""The glossary names types that exist."""

import pkgutil
import re
from pathlib import Path

GLOSSARY = (Path(__file__).parents[2] / "docs/glossary.md").read_text(encoding="utf-8")


def test_each_noun_has_its_type():
    rows = [line for line in GLOSSARY.splitlines() if line.startswith("| ") and "| Noun |" not in line]
    assert rows
    for row in rows:
        (path,) = re.findall(r"`([a-z_.]+\.[A-Z]\w+)`", row.split(" | ")[-1])
        assert pkgutil.resolve_name(f"conformance.{path}")
