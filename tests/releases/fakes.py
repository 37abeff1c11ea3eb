"""Targets whose faults come and go while their names stay."""

from pathlib import Path

from conformance.targets.base import WorkerSide
from conformance.targets.onnxruntime import OnnxRuntime

CHANGING, RELEASED = (f"tests.releases.fakes.{name}" for name in ("Changing", "Released"))


class Changing(OnnxRuntime):
    """Takes its fault and its version from the variables FAULT and RELEASE."""

    worker_side = WorkerSide(Path(__file__).with_name("fake_worker.py"), "Fake")

    def on_avx2_kernels(self):
        return Changing(self.text, self.name, self.options | {"fault": "none"})


class Released(Changing):
    """Takes them from the installed package."""

    requirements = ("fake-runtime",)
