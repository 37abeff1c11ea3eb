"""The further runs that a failure costs are made only where they can tell something new."""

from conformance.core.observation import Crash
from conformance.runner.helper_ops import faulty_helper
from conformance.runner.history import TrackRecord, try_case
from conformance.runner.pool import Pool
from conformance.runner.prepared import Prepared
from conformance.runner.trial import run_trial
from conformance.targets import parse_target
from tests.builders import array, case, program
from tests.planted.targets import planted
from tests.releases.test_fairness import TAKE, MinIsMax


def take(data, indices):
    return Prepared(case(program("jax.numpy.take", data, array(indices, "int64"), axis=0, mode="clip")))


def test_an_experiment_on_a_helper_is_made_once_for_the_same_values():
    target, prepared = MinIsMax("test", "test", {}), Prepared(case(TAKE))
    graph = prepared.graph(target.dialects)
    with Pool([target], timeout=60) as pool, pool.worker(target) as worker:
        first = faulty_helper(graph, prepared.feeds, worker)
        worker.restart()
        before = worker.compiles
        assert faulty_helper(graph, prepared.feeds, worker) == first is not None
        assert worker.compiles == before + 1  # only the wrong helper, which had failed in a used process
        at_the_bound = take(array([1, 2, 3]), [2, 2, 2])  # where the maximum is the minimum
        assert faulty_helper(graph, at_the_bound.feeds, worker) is None


def test_an_experiment_that_a_used_process_spoils_is_made_again(monkeypatch):
    target, prepared = MinIsMax("test", "test", {}), Prepared(case(TAKE))
    graph = prepared.graph(target.dialects)
    with Pool([target], timeout=60) as pool, pool.worker(target) as worker:
        worker.execute(target.translate(graph), prepared.feeds)
        with monkeypatch.context() as damaged:
            damaged.setattr(worker, "execute", lambda job, feeds: Crash("SIGSEGV"))
            assert faulty_helper(graph, prepared.feeds, worker) is None
        assert faulty_helper(graph, prepared.feeds, worker).op == "min"


def test_no_helper_is_suspected_of_altering_the_right_elements():
    target = parse_target("openvino")
    with Pool([target], timeout=60) as pool, pool.worker(target) as worker:
        result = run_trial(take(array([2**40 + 1, 5], "int64"), [1, 0]), target, worker)
        assert (str(result.cause), worker.compiles) == ("data narrowed to 32 bits", 1)


def test_a_steady_failure_is_confirmed_only_if_its_process_was_used():
    target, record = parse_target(planted("wrong-element")), TrackRecord()
    gather = Prepared(case(program("onnx.Gather", array([1, 2, 3]), array([2, 0], "int64"))))
    with Pool([target], timeout=60) as pool, pool.worker(target) as worker:

        def compiles():
            worker.forget_programs()
            before = worker.compiles
            assert try_case(gather, worker, record).result.verdict.fails
            return worker.compiles - before

        assert [compiles(), compiles()] == [2, 1]
        worker.execute(target.translate(gather.graph(target.dialects)), gather.feeds)
        assert compiles() == 2
