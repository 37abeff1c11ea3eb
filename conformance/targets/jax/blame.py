"""Finds the part of JAX that makes a program fail: its own Python, one of XLA's passes, or a kernel."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from conformance.core.observation import Crash, Observation, Output, Refusal
from conformance.targets.blame import (
    Bench,
    Blame,
    Layer,
    Switch,
    are_alike,
    fails,
    fired_passes,
    is_cure,
    is_invalid,
    is_same_answer,
    listed,
)
from conformance.targets.jax.passes import OPTIMISATIONS, PARTITIONER, PASSES
from conformance.targets.jax.translation import JaxFunction
from conformance.targets.source import Block, Code, Job, call, lines, literal

_PARTITIONERS_FRAME = "xla::spmd::"
_DISABLING = '.compile(compiler_options={"xla_disable_hlo_passes": "'


def find_blame(bench: Bench, job: Job, *, sharded: bool) -> Blame | None:
    """Returns what makes a job under jit fail."""
    failure = bench.observe(job)
    if not fails(bench, failure):
        return None
    if blame := _blame_before_xla(bench, job, failure):
        return blame
    if is_invalid(bench):  # the error of a compile that misses a pass would count as a cure
        return None
    if sharded and bench.is_right(bench.observe(JaxFunction(bench.graph, symbolic=False).under_jit())):
        return _blame_for_sharding(bench, job, failure)
    interpreted = _replay(bench, "interpreted", Code("function"))
    unoptimised = bench.observe(replace(_without(OPTIMISATIONS, job), records_passes=True))
    if bench.is_right(unoptimised):
        return _blame_optimisation(bench, job)
    if _calls_jax(bench) and is_same_answer(failure, interpreted) and is_same_answer(failure, unoptimised):
        # The interpreter may share a fault with the compiler. Without jit, JAX's Python does the same work.
        if bench.is_right(bench.observe(JaxFunction(bench.graph, symbolic=False).eagerly())):
            return Blame(
                Layer.PASS,
                "It is right without jit. Under jit it is wrong with XLA's HLO optimisations off too, and "
                "StableHLO's interpreter gets the same wrong answer from the module that JAX traces.",
            )
        return Blame(
            Layer.TRACING,
            "StableHLO's interpreter gets the same wrong answer from the module that JAX traces, "
            "and so does XLA with its optimisations off.",
        )
    rewritten = fired_passes(unoptimised) & {each.name for each in (*PASSES, PARTITIONER)}
    if bench.is_right(interpreted) and is_same_answer(failure, unoptimised) and not rewritten:
        return Blame(
            Layer.KERNEL,
            "StableHLO's interpreter gets the traced module right, and XLA gets it wrong with its "
            "optimisations off too.",
        )
    return None


def find_eager_blame(bench: Bench, job: Job) -> Blame | None:
    """Returns what makes a job without jit fail, if it fails alike under jit."""
    failure, jitted = bench.observe(job), JaxFunction(bench.graph, symbolic=False).under_jit()
    under_jit = bench.observe(jitted)
    alike = is_same_answer if isinstance(failure, Output) else are_alike
    if not fails(bench, failure) or not alike(failure, under_jit):
        return None
    blame = find_blame(bench, jitted, sharded=False)
    return blame and replace(blame, switch=None)  # eager calls take no options of the compiler


def _blame_before_xla(bench: Bench, job: Job, failure: Observation) -> Blame | None:
    if not _calls_jax(bench):
        return None
    if isinstance(failure, Refusal):
        if failure.stage == "trace":
            return Blame(Layer.TRACING, "The error comes while JAX traces the function, before XLA runs.")
        if are_alike(failure, bench.observe(_edited(job, ".compile()", ""))):
            return Blame(Layer.TRACING, "The error comes while JAX lowers the function, before XLA runs.")
    if isinstance(failure, Output) and not is_invalid(bench):
        stated, sizes = failure.stated_shape, bench.graph.result.sizes
        if stated is not None and None not in stated and stated != sizes:
            return Blame(Layer.TRACING, "The traced function has a wrong shape already, before XLA runs.")
    return None


def _blame_optimisation(bench: Bench, job: Job) -> Blame:
    cures = _cures(bench, job)
    if not cures:
        return Blame(Layer.PASS, "It is right with XLA's optimisations off, but no one of them cures it.")
    evidence = f"It is right with {listed(cures)} turned off."
    if len(cures) == 1:
        return Blame(Layer.PASS, evidence, cures[0], _switch(cures[0]))
    if (guilty := _first_to_spoil(bench, cures)) is None:
        return Blame(Layer.PASS, evidence)
    evidence += f" The module is right before a run of {guilty}, and wrong after it."
    return Blame(Layer.PASS, evidence, guilty, _switch(guilty))


def _blame_for_sharding(bench: Bench, job: Job, failure: Observation) -> Blame | None:
    """Returns what makes a job fail that is right on one device. The partitioner can't be turned off."""
    if isinstance(failure, Crash) and _PARTITIONERS_FRAME in failure.log:
        evidence = "It is right on one device, and the stack of the crash lies in the partitioner."
        return Blame(Layer.PASS, evidence, PARTITIONER.name)
    unoptimised = bench.observe(replace(_without(OPTIMISATIONS, job), records_passes=True))
    if is_same_answer(failure, unoptimised) and PARTITIONER.name in fired_passes(unoptimised):
        evidence = "It is right on one device, and wrong once partitioned, with XLA's optimisations off too."
        return Blame(Layer.PASS, evidence, PARTITIONER.name)
    if not bench.is_right(unoptimised) or not (cures := _cures(bench, job)):
        return None
    evidence = (
        f"It is right on one device, and with {listed(cures)} turned off, "
        f"which may only prepare what {PARTITIONER.name} then gets wrong."
    )
    return Blame(Layer.PASS, evidence, switch=_switch(cures[0]))


def _cures(bench: Bench, job: Job) -> list[str]:
    """Returns each of the optimisations without which the job is right."""
    recorded = bench.observe(replace(job, records_passes=True))
    fired = fired_passes(recorded) if isinstance(recorded, Output) else OPTIMISATIONS
    return [name for name in OPTIMISATIONS if name in fired and is_cure(bench, job, _switch(name))]


def _first_to_spoil(bench: Bench, cures: Sequence[str]) -> str | None:
    """Returns the pass that turns a right module into a wrong one, when each is compiled without any cure."""
    changes = _replay(bench, "changes", Code("function"))
    if not isinstance(changes, Output):
        return None

    def run(module: str) -> Observation:
        return _replay(bench, "run_hlo", Code("module"), ",".join(cures), module=module.encode())

    for name, before, after in json.loads(changes.values.tobytes()):
        if name in cures and not bench.is_right(spoiled := run(after)):
            return str(name) if isinstance(spoiled, Output) and bench.is_right(run(before)) else None
    return None


def _replay(bench: Bench, name: str, program: Code, *args: str, **data: bytes) -> Observation:
    """Calls a function of `replay` in the worker, at this case's sizes and on one device."""
    function = JaxFunction(bench.graph, symbolic=False)
    calling = lines(
        "from conformance.targets.jax import replay",
        f"result = {call(f'replay.{name}', program, list(bench.graph.inputs), *args)}",
    )
    job = function.job([function.definition()], [Block("run", calling)])
    return bench.observe(replace(job, data={**job.data, **data}))


def _calls_jax(bench: Bench) -> bool:
    """Returns whether JAX's Python decides what any op becomes. We emit `stablehlo.gather` ourselves."""
    return any(not node.op.startswith("stablehlo.") for node in bench.graph.nodes)


def _switch(name: str) -> Switch:
    how = f"Pass compiler_options={literal({'xla_disable_hlo_passes': name})} to jax.jit or to compile()."
    return Switch(how, partial(_without, [name]))


def _without(names: Sequence[str], job: Job) -> Job:
    """Returns the job with these passes turned off, beside any that are off already."""
    disabling = _DISABLING + ",".join(names)
    return _edited(_edited(job, _DISABLING, f"{disabling},"), ".compile()", disabling + '"})')


def _edited(job: Job, old: str, new: str) -> Job:
    def edited(block: Block) -> Block:
        return replace(block, code=block.code.replace(old, new))

    return replace(job, compile=tuple(map(edited, job.compile)), run=tuple(map(edited, job.run)))
