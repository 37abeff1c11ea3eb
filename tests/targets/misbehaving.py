from pathlib import Path

from conformance.targets import Job, Target
from conformance.targets.base import WorkerSide
from conformance.targets.source import Block, names_of, stating

REFUSE = 'raise NotImplementedError(f"at {object()} in /build/123/src/kernel.cpp:45")'


def job_of(act, stated=None, **settings):
    """A job that echoes its feed, after doing one of the worker's ACTS or refusing."""
    compiling = (stating(repr(stated)), Block("compile", REFUSE if act == "refuse" else ""))
    running = (
        "result = np.array(os.getpid())" if act == "pid" else f"ACTS[{act!r}]({settings!r})\nresult = feed"
    )
    return Job(compiling, (Block(None, running),), ("feed",))


class Misbehaving(Target):
    dialects = frozenset()
    worker_side = WorkerSide(Path(__file__).with_name("misbehaving_worker.py"), "Misbehaving")

    def translate(self, graph):
        return Job((), (Block(None, f"result = {graph.inputs[0].name}"),), names_of(graph.inputs))
