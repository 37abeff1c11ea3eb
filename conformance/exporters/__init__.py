"""Cases for use without this tool. docs/export.md describes the formats."""

from conformance.exporters.exporting import FORMATS, export
from conformance.exporters.folder import INDEX, Entry

__all__ = ["FORMATS", "INDEX", "Entry", "export"]
