"""The facts about this machine that a run records. None of them names it or its user."""

import os
import platform
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from conformance.store.records import TOOL, RunRecord, Selection, TargetRecord

_VECTOR_FLAGS = ("avx2", "avx512f", "avx512_bf16", "avx512_fp16", "amx_bf16", "sve")


def new_run_record(command: list[str], targets: dict[str, TargetRecord], selection: Selection) -> RunRecord:
    return RunRecord(
        command=command,
        tool_version=tool_version(),
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        python=platform.python_version(),
        os=f"{platform.system()} {platform.machine()}",
        cpu=processor(),
        targets=targets,
        selection=selection,
    )


def tool_version() -> str:
    try:
        return version(TOOL)
    except PackageNotFoundError:
        return "unknown"


def processor() -> str:
    """Returns the processor's model and vector extensions, which decide a runtime's kernels."""
    try:
        first_core = Path("/proc/cpuinfo").read_text().partition("\n\n")[0]
    except OSError:
        return platform.processor() or platform.machine()
    facts = {
        key.strip(): text.strip() for key, _, text in (line.partition(":") for line in first_core.split("\n"))
    }
    flags = facts.get("flags", facts.get("Features", "")).split()
    if os.environ.get("ONEDNN_MAX_CPU_ISA", "").upper() == "AVX2":  # OpenVINO then uses no others
        flags = [flag for flag in flags if flag == "avx2"]
    extensions = ", ".join(flag for flag in _VECTOR_FLAGS if flag in flags)
    return facts.get("model name", platform.machine()) + (f" ({extensions})" if extensions else "")
