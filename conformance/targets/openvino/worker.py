"""The worker side of OpenVINO, by any way into it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

import numpy as np
import openvino as ov

from conformance.targets.openvino import pass_log
from conformance.targets.workers.runtime import NotReady, Refused, Runtime, versions_of

_PRECISION = "INFERENCE_PRECISION_HINT"
_NEWER_TYPES = {"f8e4m3": "float8_e4m3fn", "f8e5m2": "float8_e5m2"}


class OpenVino(Runtime):
    optimising_stages = ("convert", "compile")  # some frontends run the common passes themselves

    def describe(self) -> dict[str, Any]:
        core, ops, device = self.names["core"], self.names["ops"], self.names["device"]
        x = ops.parameter([1], ov.Type.f32)
        try:
            probe = core.compile_model(ov.Model([ops.relu(x)], [x]), device, self.names["config"])
        except RuntimeError as error:
            reason = str(error).strip().splitlines()[-1]
            raise NotReady(
                f"OpenVINO can't compile for the device {device}: {reason}\n"
                f"Install its driver, or choose from: {', '.join(core.available_devices)}."
            ) from error
        asked, precision = self.options["precision"], "unknown"
        if _PRECISION in probe.get_property("SUPPORTED_PROPERTIES"):
            precision = probe.get_property(_PRECISION).get_type_name()
        warning = (
            f"precision={asked} was asked for, but the precision in effect on this device is {precision}"
        )
        jax = versions_of("jax", "jaxlib") if "jax" in self.names else {}
        return {
            "runtime": "openvino",
            "versions": {"openvino": ov.get_version().partition("-")[0], **jax},
            "settings": {
                "build": ov.get_version(),
                "device": device,
                "precision": precision,
                "ir": self.options["ir"],
            },
            "warnings": [] if asked in ("default", precision) else [warning],
        }

    @contextmanager
    def recording(self, names: dict[str, Any], fired: set[str]) -> Iterator[None]:
        turns: list[pass_log.Turn] = []
        no_evidence = self._always_reporting
        try:
            with pass_log.profiling(turns):
                yield
        finally:
            fired |= pass_log.reported(turns) - no_evidence
        if "compiled" in names:
            model, compiled = names["model"], names["compiled"]
            fired.update(pass_log.removals(model, turns, lambda: self._compiled(model)))
            fired.update(pass_log.fusions(model, compiled))
            if pass_log.gathers_quantised(model, compiled):
                fired.add("GatherTransformation")  # the profile has no line for it

    @cached_property
    def _always_reporting(self) -> set[str]:
        """The passes that report a change to a model with nothing to change."""
        x = self.names["ops"].parameter([1], ov.Type.f32)
        turns: list[pass_log.Turn] = []
        with pass_log.profiling(turns):
            self._compiled(ov.Model([x], [x]))
            if jax := self.names.get("jax"):  # its frontend runs more of them
                with suppress(Exception):  # a release without that frontend
                    ov.convert_model(jax.make_jaxpr(lambda y: y + y)(np.ones(1, np.float32)))
        return pass_log.reported(turns)

    def _compiled(self, model: Any) -> Any:
        return self.names["core"].compile_model(model, self.names["device"], self.names["config"])

    def explain(self, stage: str, error: Exception) -> Exception:
        if isinstance(error, AttributeError) and error.obj is ov.Type:
            dtype = _NEWER_TYPES.get(str(error.name), error.name)
            return Refused("build", f"The element type {dtype} is not supported")
        return super().explain(stage, error)
