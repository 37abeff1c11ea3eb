"""Runs cases on targets, on every core."""

import os
import queue
import threading
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from conformance.core.case import Case
from conformance.core.result import Result
from conformance.runner.history import try_case
from conformance.runner.identity import group_by_program
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.store.records import CaseRecord

DEFAULT_TIMEOUT = 60.0
_BYTES_PER_WORKER = 400 << 20
_BACKLOG = 256

# Told the name of a phase, how much of it is done and how much there is.
Progress = Callable[[str, int, int], None]


def no_progress(phase: str, done: int, total: int) -> None:
    """Shows nothing."""


@dataclass(frozen=True)
class Finished:
    case: CaseRecord
    results: list[Result]
    culprits: list[Result]  # new results for earlier cases, whose damage to a process showed in this one


def default_jobs(target_count: int) -> int:
    """Returns one job for each core, as far as memory allows: each keeps a worker for every target."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, ValueError, OSError):
        return cores
    return max(1, min(cores, memory // (_BYTES_PER_WORKER * target_count)))


def run_cases(
    cases: Sequence[Case],
    pool: Pool,
    *,
    jobs: int,
    done: Container[tuple[str, str]] = (),
    passes: bool = False,
) -> Iterator[Finished]:
    """Yields each case as it finishes on the pool's targets, less the (id, target) pairs in `done`.

    With `passes`, a result's evidence has `passes` wherever they could be recorded.
    """
    waiting = [case for case in cases if any((case.id, target.text) not in done for target in pool.targets)]
    groups = group_by_program(waiting)[::-1]
    finished: queue.Queue[Finished | BaseException] = queue.Queue()
    room = threading.Semaphore(_BACKLOG)
    stopping = threading.Event()

    def work() -> None:
        try:
            while not stopping.is_set() and (group := _pop(groups)):
                for item in _run_group(group, pool, done, passes):
                    finished.put(item)
                    room.acquire()
                    if stopping.is_set():
                        return
        except BaseException as error:
            finished.put(error)

    for _ in range(min(jobs, len(groups))):
        threading.Thread(target=work, daemon=True).start()
    try:
        for _ in waiting:
            item = finished.get()
            room.release()
            if isinstance(item, BaseException):
                raise item
            yield item
    finally:
        stopping.set()
        room.release(jobs)


def _pop(groups: list[list[Case]]) -> list[Case] | None:
    try:
        return groups.pop()
    except IndexError:
        return None


def _run_group(
    group: Sequence[Case], pool: Pool, done: Container[tuple[str, str]], passes: bool
) -> Iterator[Finished]:
    """Runs the cases of one program on the same workers, which hold its compiled form."""
    with ExitStack() as stack:
        workers = [(target, stack.enter_context(pool.worker(target))) for target in pool.targets]
        for case in group:
            prepared = Prepared(case)
            todo = [(target, worker) for target, worker in workers if (case.id, target.text) not in done]
            found = [
                try_case(prepared, worker, pool.track_records[target.text], passes=passes)
                for target, worker in todo
            ]
            culprits = [each.culprit for each in found if each.culprit]
            yield Finished(prepared.record(), [each.result for each in found], culprits)
