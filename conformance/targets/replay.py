"""Several runs of compiled programs as one job, so that a script can replay them in one process."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from textwrap import indent

from conformance.core.tensor import Array
from conformance.targets.source import Block, Job, lines


@dataclass(frozen=True, eq=False)
class Call:
    """One run of a job."""

    job: Job
    feeds: Sequence[Array]
    refused: bool = False


def after_calls(earlier: Sequence[Call], last: Job) -> Job:
    """Returns a job that makes the earlier calls, and then runs `last`. Jobs with one key share a compile."""
    jobs = {job.key: job for job in (*(call.job for call in earlier), last)}
    numbers = {key: number for number, key in enumerate(jobs, start=1)}
    data = {f"{name}_{numbers[key]}": value for key, job in jobs.items() for name, value in job.data.items()}
    statements = [_definition(job, numbers[key]) + "\n" for key, job in jobs.items()]
    compiled: set[str] = set()

    def calling(job: Job, arguments: Sequence[str], assigned: str = "") -> str:
        number = numbers[job.key]
        compiling = "" if job.key in compiled else f"program_{number} = compile_{number}()"
        compiled.add(job.key)
        return lines(compiling, f"{assigned}program_{number}({', '.join(arguments)})")

    for number, call in enumerate(earlier, start=1):
        feeds = {
            f"{name}_in_call_{number}": feed for name, feed in zip(call.job.inputs, call.feeds, strict=True)
        }
        data |= feeds
        code = calling(call.job, list(feeds))
        if call.refused:
            code = lines("try:", _indented(code), "except Exception:", _indented("pass"))
        statements.append(code)
    final = calling(last, last.inputs, f"{_results(last)} = ")
    return replace(last, compile=(Block("run", lines(*statements)),), run=(Block("run", final),), data=data)


def _definition(job: Job, number: int) -> str:
    """Returns a function that compiles the job, and returns a function that runs it."""
    running = lines(*(block.code for block in job.run), f"return {_results(job)}")
    body = lines(
        *(f"{name} = {name}_{number}" for name in job.data),
        *(block.code for block in job.compile if not block.states_shape),
        f"def program({', '.join(job.inputs)}):",
        _indented(running),
        "return program",
    )
    return lines(f"def compile_{number}():", _indented(body))


def _results(job: Job) -> str:
    return "result, result_dtype" if job.gives_bits else "result"


def _indented(code: str) -> str:
    return indent(code, "    ")
