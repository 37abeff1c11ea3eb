"""ONNX Runtime with a fault planted in it: `tests.planted.targets.Planted:fault=NAME[+NAME]`."""

from pathlib import Path
from typing import ClassVar

from conformance.targets import Option
from conformance.targets.base import WorkerSide
from conformance.targets.onnxruntime import OnnxRuntime


class Planted(OnnxRuntime):
    worker_side = WorkerSide(Path(__file__).with_name("planted_worker.py"), "Planted")
    known_options: ClassVar = OnnxRuntime.known_options | {"fault": Option("none")}


class PlantedConverter(Planted):
    """As if it converted from a framework that has the same faults."""

    def upstream(self, graph):
        return self.translate(graph)


def planted(fault):
    return f"tests.planted.targets.Planted:fault={fault}"
