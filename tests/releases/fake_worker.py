import os
from pathlib import Path

import numpy as np

from conformance.targets.workers.runtime import WireTensor
from tests.planted.planted_worker import Planted

try:
    from fake_runtime import fault, version
except ImportError:
    fault, version = os.environ.get("FAULT", "none"), os.environ.get("RELEASE", "1.0.0")


class Fake(Planted):
    def __init__(self, options):
        super().__init__({"fault": fault} | options)

    def describe(self):
        return {"runtime": "fake", "versions": {"fake": version}}

    def run(self, compiled, feeds):
        result = super().run(compiled, feeds)
        if fault == "once" and result.array.ndim == 0 and not Path("struck").exists():
            Path("struck").touch()
            return WireTensor.from_numpy(np.asarray(result.array + 100))
        return result
