"""Formats that only a runtime can write. It does so in worker processes, since it may crash."""

import io
from collections.abc import Sequence
from typing import ClassVar, Self

import numpy as np

from conformance.core import dtypes
from conformance.core.errors import NotApplicable
from conformance.core.observation import Crash, Hang, HarnessFault, Refusal
from conformance.core.tensor import Array, is_string
from conformance.runner.pool import Pool
from conformance.targets import Job, Target
from conformance.targets.jax import Jax, StableHloWriter
from conformance.targets.openvino import IrWriter, OpenVino
from conformance.targets.workers.runtime import BITS
from conformance.tools.export.case_folders import CaseFormat, HarnessError, Subject


class _WrittenByRuntime(CaseFormat):
    writer: ClassVar[Target]  # its worker answers a job with a file's bytes

    def __enter__(self) -> Self:
        self._pool = Pool([self.writer], timeout=self.timeout)
        try:
            with self._pool.worker(self.writer) as worker:  # a writer is not judged, so needs no self-check
                info = worker.start()
        except BaseException:
            self._pool.close()
            raise
        self.versions = {info.runtime: info.versions[info.runtime]}
        return self

    def __exit__(self, *exception: object) -> None:
        self._pool.close()

    def _written(self, job: Job, feeds: Sequence[Array] = ()) -> bytes:
        with self._pool.worker(self.writer) as worker:
            seen = worker.execute(job, feeds)
        match seen:
            case HarnessFault():
                raise HarnessError(seen.message.strip().rpartition("\n")[2])
            case Refusal():
                raise NotApplicable(f"{self.writer.name} can't write it: {seen.message}")
            case Crash():
                raise NotApplicable(f"{self.writer.name} died while writing it: {seen.how}")
            case Hang():
                raise NotApplicable(f"{self.writer.name} hadn't written it after {seen.seconds:g} seconds")
        return seen.values.tobytes()


class StableHloModules(_WrittenByRuntime):
    dialects = Jax.dialects
    writer = StableHloWriter("jax", "JAX", {})

    def files(self, subject: Subject) -> dict[str, bytes]:
        job = self.writer.translate(subject.graph)
        return {"module.mlir": self._written(job, [*subject.feeds, subject.answer])}


class OpenVinoIr(_WrittenByRuntime):
    dialects = OpenVino.dialects
    writer = IrWriter("openvino", "OpenVINO", {})

    def files(self, subject: Subject) -> dict[str, bytes]:
        xml, _, weights = self._written(self.writer.translate(subject.graph)).partition(b"\0")
        inputs = {f"input_{position}.npy": _npy(feed) for position, feed in enumerate(subject.feeds)}
        return {"model.xml": xml, "model.bin": weights, **inputs, "output_0.npy": _npy(subject.answer)}


def _npy(array: Array) -> bytes:
    """Returns the array as a .npy file, which holds the bits of a dtype that NumPy lacks."""
    if is_string(array):  # of a fixed width, since any other kind would be pickled
        array = array.astype(object).astype(str)
    dtype, content = dtypes.name_of(array.dtype), io.BytesIO()
    np.save(content, np.asarray(array, order="C").view(BITS.get(dtype, array.dtype)), allow_pickle=False)
    return content.getvalue()
