"""Cases for use without this tool. docs/export.md describes the formats."""

from conformance.tools.export.exporting import FORMATS, export
from conformance.tools.export.folder import INDEX, Entry

__all__ = ["FORMATS", "INDEX", "Entry", "export"]
