"""Reads which of ONNX Runtime's passes fired from its log. Worker side."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnxruntime as ort

from conformance.targets.workers.runtime import redirected

_CHANGE = re.compile(r"GraphTransformer (\w+) modified: 1")
_INFO = 1
_RULE_GROUP = "Level1_RuleBasedTransformer"
_RULES = {"NotWhereFusion": (b"Not", b"Where")}  # each with the ops that it needs


@contextmanager
def recording(names: dict[str, Any], fired: set[str]) -> Iterator[None]:
    """Has the session that is made from `options` log each pass."""
    options = names["options"]
    quiet, options.log_severity_level = options.log_severity_level, _INFO
    with tempfile.TemporaryFile() as log:
        try:
            with redirected(2, log):
                yield
        finally:
            options.log_severity_level = quiet
            log.seek(0)
            fired.update(_CHANGE.findall(log.read().decode(errors="replace")))
    if _RULE_GROUP in fired:
        fired.update(_rules_fired(names["onnx_model"], names["providers"]))


def _rules_fired(model: bytes, providers: list[str]) -> Iterator[str]:
    """Yields the rules without which the model is optimised differently. The log names only their group."""
    for rule, ops in _RULES.items():
        if all(op in model for op in ops):
            with_it, without = _optimised(model, providers, []), _optimised(model, providers, [rule])
            if with_it and without and with_it != without:
                yield rule


def _optimised(model: bytes, providers: list[str], disabled: list[str]) -> bytes | None:
    """Returns the model after the first level of passes, or None if the runtime refuses it."""
    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "model.onnx")
        options = ort.SessionOptions()
        options.intra_op_num_threads = 1
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(saved)
        try:
            ort.InferenceSession(model, options, providers=providers, disabled_optimizers=set(disabled))
        except Exception:  # its errors share no base class
            return None
        return saved.read_bytes()
