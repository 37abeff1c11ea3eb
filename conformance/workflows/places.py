"""Where a run goes when nobody says."""

from datetime import datetime
from itertools import count
from pathlib import Path

from conformance.core.errors import UsageError
from conformance.store.reading import RUN

RUNS = Path("conformance-runs")


def new_run_folder() -> Path:
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    names = (stamp if number == 1 else f"{stamp}-{number}" for number in count(1))
    return next(RUNS / name for name in names if not (RUNS / name).exists())


def latest_run_folder() -> Path:
    records = sorted(RUNS.glob(f"*/{RUN}"), key=lambda record: record.stat().st_mtime)
    if not records:
        raise UsageError(f"there is no run in {RUNS}/ to resume. Name its folder with --out.")
    return records[-1].parent
