"""ONNX's reference evaluator as a backend, with the faults that $FAULTS names planted in its Gather."""

import os
import signal

import numpy as np
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun

__version__ = "1.0"
FAULTS = os.environ.get("FAULTS", "").split("+")


class Gather(OpRun):
    op_domain = ""

    def _run(self, data, indices, axis=0):
        if "negative" in FAULTS and (indices < 0).any():
            if data.ndim > 1:  # it reads further from the table's start
                os.kill(os.getpid(), signal.SIGFPE)
            indices = np.maximum(indices, 0)
        if "int32" in FAULTS and indices.dtype == np.int32:
            indices = np.zeros_like(indices)
        if "axis" in FAULTS and axis % data.ndim:
            indices = np.zeros_like(indices)
        if "scalar" in FAULTS and not indices.ndim:
            indices = np.zeros_like(indices)
        if "repeats" in FAULTS and np.unique(indices).size < indices.size:
            indices = np.zeros_like(indices)
        return (np.asarray(np.take(data, indices, axis)),)


class Prepared:
    def __init__(self, model):
        self.names = [each.name for each in model.graph.input]
        self.evaluator = ReferenceEvaluator(model, new_ops=[Gather])

    def run(self, inputs):
        return self.evaluator.run(None, dict(zip(self.names, inputs, strict=True)))


def prepare(model, device="CPU"):
    return Prepared(model)
