"""Writes cases for use without this tool. docs/export.md describes the formats."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance.core.case import Case
from conformance.runner.schedule import DEFAULT_TIMEOUT, Progress, default_jobs, no_progress
from conformance.tools.export.case_folders import CaseFormat, write_case
from conformance.tools.export.folder import ExportFolder, IndexLine
from conformance.tools.export.onnx_data import OnnxData
from conformance.tools.export.spec_files import write_specs
from conformance.tools.export.written_by_runtimes import OpenVinoIr, StableHloModules

_CASE_FORMATS: dict[str, type[CaseFormat]] = {
    "onnx": OnnxData,
    "stablehlo": StableHloModules,
    "openvino": OpenVinoIr,
}
FORMATS = ("spec", *_CASE_FORMATS)


def export(
    cases: Sequence[Case],
    kind: str,
    out: Path,
    *,
    jobs: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress = no_progress,
) -> list[IndexLine]:
    """Writes the cases into `out`, and returns the index's line for each, in order."""
    lines: list[IndexLine] = []

    def collect(written: Iterable[IndexLine]) -> None:
        for line in written:
            lines.append(line)
            progress("Exporting", len(lines), len(cases))

    with ExportFolder(out) as folder:
        if kind == "spec":
            collect(write_specs(cases, folder))
            folder.finish(kind, {}, lines)
            return lines
        threads = ThreadPoolExecutor(jobs or default_jobs(1))
        try:
            with _CASE_FORMATS[kind](timeout) as form:
                collect(threads.map(lambda case: write_case(case, form, folder), cases))
        finally:
            threads.shutdown(cancel_futures=True)  # after the workers have gone, so that none is waited for
        folder.finish(kind, form.versions, lines)
    return lines
