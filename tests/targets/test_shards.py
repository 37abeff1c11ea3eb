"""`jax:shards=N` really cuts the data, and its reproducers do so too."""

import subprocess
import sys

import numpy as np
import pytest

from conformance.core.errors import UsageError
from conformance.core.observation import TargetInfo
from conformance.runner.prepared import Prepared
from conformance.targets import parse_target
from conformance.targets.script import script
from tests.builders import array, case, program


def script_for(text, subject):
    target, prepared = parse_target(text), Prepared(case(subject))
    job = target.translate(prepared.graph(target.dialects))
    return script(target, job, prepared.feeds, prepared.expectation.values)


@pytest.mark.parametrize("op", ["jax.numpy.take", "onnx.Gather"])
def test_the_data_and_the_result_are_sharded_and_the_indices_are_not(op):
    source = script_for("jax:shards=3", program(op, array(range(7)), array([6, 0], "int32"), dynamic=True))
    data = "a" if op == "jax.numpy.take" else "data"
    assert f"return shard(unsharded(shard({data}), indices))" in source
    assert "device_count=3" in source


@pytest.mark.parametrize(("target", "status"), [("jax:shards=2", 1), ("jax", 0)])
def test_a_reproducer_fails_only_with_its_shards(target, status):
    overruns = program("jax.lax.dynamic_slice", array(np.arange(12)), array(9, "int32"), slice_sizes=[8])
    done = subprocess.run(
        [sys.executable, "-c", script_for(target, overruns)], capture_output=True, text=True
    )
    assert done.returncode == status
    assert "actual   float32[8] " in done.stdout


def test_a_failure_is_tried_on_one_device():
    assert [each.target for each in parse_target("jax:shards=2").experiments()] == ["jax"]


@pytest.mark.parametrize("text", ["jax:shards=2,jit=false", "jax:shards=2,device=gpu", "jax:shards=0"])
def test_shards_that_cannot_be_had_are_refused(text):
    with pytest.raises(UsageError, match="shards"):
        parse_target(text)


@pytest.mark.parametrize(("version", "is_excused"), [("0.6.2", True), ("0.7.0", False)])
def test_an_old_release_is_not_held_to_wrap_negative_indices(version, is_excused):
    subject = program("jax.numpy.index", array([1]), subscript="x[0]", wrap_negative_indices=False)
    excuse = parse_target("jax").never_promised(subject, TargetInfo("jax", {"jax": version}))
    assert bool(excuse) == is_excused


@pytest.mark.parametrize(("target", "can_fire"), [("jax", False), ("jax:shards=2", True)])
def test_the_partitioner_counts_as_missed_only_where_it_can_fire(target, can_fire):
    (partitioner,) = (each for each in parse_target(target).passes() if each.name == "spmd-partitioning")
    assert (not partitioner.excuse) == can_fire
