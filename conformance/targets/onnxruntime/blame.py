"""Finds the part of ONNX Runtime that makes a program fail, by turning its passes off."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from conformance.core.graph import Graph
from conformance.core.observation import Observation, Output
from conformance.targets.blame import (
    Bench,
    Blame,
    Layer,
    Switch,
    are_alike,
    fails,
    fired_passes,
    is_cure,
    listed,
)
from conformance.targets.onnxruntime.passes import RULE_GROUPS, RULES, SECOND_NAMES, TRANSFORMERS
from conformance.targets.source import Block, Job, lines, literal

_LAST_ARGUMENT = "providers=providers"  # of the call that makes a session
_DISABLED = f"{_LAST_ARGUMENT}, disabled_optimizers="

# The constructor that InferenceSession calls first. It checks the model and infers its types and shapes.
_READ = "ort.capi.onnxruntime_pybind11_state.InferenceSession(options, onnx_model, False, False)"

_FIRST_LEVEL = "options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_BASIC"
_OPTIMISE = """\
import pathlib, tempfile
with tempfile.TemporaryDirectory() as folder:
    options.optimized_model_filepath = folder + "/model.onnx"
    ort.InferenceSession(onnx_model, options, providers=providers)
    result = np.frombuffer(pathlib.Path(folder, "model.onnx").read_bytes(), np.uint8)"""


def find_blame(
    bench: Bench, translate: Callable[[Graph], Job], settings: str, unoptimised: str
) -> Blame | None:
    """Returns what makes the program fail. The sources define `options`, with the optimiser and without."""

    def bare_job(graph: Graph) -> Job:
        job = translate(graph)
        return replace(job, compile=(Block(None, unoptimised), *job.compile), records_passes=True)

    job = translate(bench.graph)
    failure = bench.observe(replace(job, records_passes=True))
    if not fails(bench, failure):
        return None
    bare = bench.observe(bare_job(bench.graph))
    if not bench.is_right(bare):
        return _blame_without_optimiser(bench, job, bare) if are_alike(failure, bare) else None
    graph = bench.graph
    for count, node in enumerate(graph.nodes, start=1):  # a pass is not at fault for trusting a stated shape
        beginning = replace(graph, nodes=graph.nodes[:count], returned=())
        if node.result != graph.result and _misstates_shape(bench.observe(bare_job(beginning))):
            return Blame(
                Layer.FRONTEND,
                "Shape inference states a wrong shape for an intermediate value, with the optimiser off too. "
                "The result is wrong only with the optimiser on.",
            )
    return _blame_pass(bench, job, settings, fired_passes(failure))


def _misstates_shape(observation: Observation) -> bool:
    if not isinstance(observation, Output) or observation.stated_shape is None:
        return False
    stated, actual = observation.stated_shape, observation.values.shape
    return len(stated) != len(actual) or any(a not in (None, b) for a, b in zip(stated, actual, strict=True))


def _blame_pass(bench: Bench, job: Job, settings: str, fired: set[str]) -> Blame | None:
    unlisted = sorted(fired - {*RULE_GROUPS, *_all_names([*RULES, *TRANSFORMERS])})
    cures = _cures(bench, job, [*RULES, *TRANSFORMERS, *unlisted])
    cures = [name for name in cures if is_cure(bench, job, _switch(name))]
    if not cures:
        if not fails(bench, bench.observe(job)):
            return None
        return Blame(Layer.PASS, "It is right with the optimiser off, but no one pass was found to cure it.")
    if len(cures) == 1:
        return Blame(Layer.PASS, f"It is right with {cures[0]} turned off.", cures[0], _switch(cures[0]))
    evidence = f"It is right with {listed(cures)} turned off."
    # A late pass may take away what the guilty one matches, so the model is also saved before those.
    levels = (settings, lines(settings, _FIRST_LEVEL))
    spoiling = [name for name in cures if any(_spoils(bench, job, level, name, cures) for level in levels)]
    if len(spoiling) != 1:
        return Blame(Layer.PASS, evidence)
    [guilty] = spoiling
    evidence += f" Only {guilty} spoils the model that the other passes leave."
    return Blame(Layer.PASS, evidence, guilty, _switch(guilty))


def _blame_without_optimiser(bench: Bench, job: Job, failure: Observation) -> Blame | None:
    if not isinstance(failure, Output):
        reading = Job(
            (Block("compile", _READ),), (Block(None, "result = np.zeros(0)"),), job.inputs, job.data
        )
        if are_alike(failure, bench.observe(reading)):
            return Blame(
                Layer.FRONTEND,
                "It fails as the model is read and its shapes are inferred, before any pass or kernel runs.",
            )
    elif bench.is_right(replace(failure, stated_shape=None)):
        return Blame(
            Layer.FRONTEND,
            "The result is right, but shape inference states a wrong shape, with the optimiser off too.",
        )
    if fired_passes(failure):  # a pass that always runs, such as the one that computes float16 in float32
        return None
    return Blame(Layer.KERNEL, "It does the same with the optimiser off.")


def _cures(bench: Bench, job: Job, names: Sequence[str]) -> list[str]:
    """Returns each of the passes without which the job is right, by bisection."""
    if not bench.is_right(bench.observe(_without(names, job))):
        return []
    if len(names) == 1:
        return list(names)
    half = len(names) // 2
    return _cures(bench, job, names[:half]) + _cures(bench, job, names[half:])


def _spoils(bench: Bench, job: Job, settings: str, name: str, cures: Sequence[str]) -> bool:
    """Returns whether the pass makes a right model fail, once the others have done their work on it."""
    optimising = Job((), (Block("compile", lines(settings, _OPTIMISE)),), job.inputs, job.data)
    saved = bench.observe(_without([name], optimising))
    if not isinstance(saved, Output):
        return False
    prepared = replace(job, data={"onnx_model": saved.values.tobytes()})
    others = [other for other in cures if other != name]
    return bench.is_right(bench.observe(_without(cures, prepared))) and fails(
        bench, bench.observe(_without(others, prepared))
    )


def _all_names(passes: Sequence[str]) -> list[str]:
    return [*passes, *(SECOND_NAMES[name] for name in passes if name in SECOND_NAMES)]


def _switch(name: str) -> Switch:
    how = f"Pass disabled_optimizers={literal(_all_names([name]))} to InferenceSession."
    return Switch(how, partial(_without, [name]))


def _without(names: Sequence[str], job: Job) -> Job:
    """Returns the job with these passes turned off, beside any that are off already."""
    disabling = _DISABLED + literal(_all_names(names))

    def changed(block: Block) -> Block:
        if _DISABLED in block.code:
            return replace(block, code=block.code.replace(_DISABLED, f"{disabling} + "))
        return replace(block, code=block.code.replace(_LAST_ARGUMENT, disabling))

    return replace(job, compile=tuple(map(changed, job.compile)), run=tuple(map(changed, job.run)))
