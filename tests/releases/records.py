"""Run folders with given verdicts, made without running anything."""

from pathlib import Path

from conformance.core.result import Route, Verdict
from conformance.store.reading import read_run
from conformance.store.records import CaseRecord, ResultRecord, RunRecord, Selection, TargetRecord
from conformance.store.writing import RunFolder


def make_run(folder, outcomes, *, version="1.0", cpu="A (avx2)", target="jax", attrs=None, complete=True):
    """`outcomes` has `VERDICT` or `VERDICT:CAUSE` for each case id."""
    targets = {target: TargetRecord("jax", "jax", {"jax": version, "python": "3.11"})}
    selection = Selection(["nowhere.yaml"], "standard", len(outcomes), "")
    cases = [CaseRecord(case, case, "onnx.Gather", attrs or {}, {}, {"kind": "answer"}) for case in outcomes]
    results = [
        ResultRecord(
            case, target, Verdict(text.partition(":")[0]), Route.NATIVE, text.partition(":")[2]
        ).result()
        for case, text in outcomes.items()
    ]
    with RunFolder(Path(folder)) as run:
        run.begin(RunRecord([], "0", "", "3.11", "Linux", cpu, targets, selection, complete=complete))
        run.append(cases, results)
    return read_run(Path(folder))
