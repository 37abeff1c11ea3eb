from pathlib import Path

from conformance.targets import Job, Target


class Misbehaving(Target):
    dialects = frozenset()
    worker_file = Path(__file__).with_name("misbehaving_worker.py")

    def translate(self, graph):
        return Job({"act": "echo"})
