import pytest

from conformance.ops.lowering import graphs
from conformance.runner.pool import Pool
from conformance.targets import BUILT_IN, parse_target


@pytest.fixture(scope="module")
def pool():
    with Pool(map(parse_target, BUILT_IN), timeout=120) as pool:
        pool.start()
        yield pool


@pytest.fixture
def observe(pool):
    def observe(text, program, *, upstream=False):
        target = parse_target(text)
        graph = graphs.lower(program, target.dialects)
        job = target.upstream(graph) if upstream else target.translate(graph)
        with pool.worker(target) as worker:
            return worker.execute(job, graphs.feeds(program))

    return observe
