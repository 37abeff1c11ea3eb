"""From thousands of failing results, a few findings. docs/findings.md describes them."""

from conformance.findings.grouping import group
from conformance.findings.symptoms import symptom_id

__all__ = ["group", "symptom_id"]
