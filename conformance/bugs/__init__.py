"""From thousands of failing results, a few bugs and findings. See docs/bugs.md and docs/findings.md."""

from conformance.bugs.grouping import group
from conformance.bugs.symptoms import symptom_id

__all__ = ["group", "symptom_id"]
