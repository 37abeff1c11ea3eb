"""From thousands of failing results, a few findings. docs/findings.md describes them."""

from conformance.bugs.grouping import group
from conformance.bugs.symptoms import symptom_id

__all__ = ["group", "symptom_id"]
