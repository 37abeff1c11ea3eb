"""Small ONNX models, and ways to look at what an import wrote."""

from pathlib import Path

import numpy as np
import onnx
import yaml
from onnx import helper, numpy_helper

import conformance
from conformance.specs import load_cases


def parsed(text, opset=17, **constants):
    """A model from ONNX's own text syntax."""
    header = f'<ir_version: 9, opset_import: ["": {opset}, "local": 1, "com.microsoft": 1]>'
    model = onnx.parser.parse_model(header + text)
    model.graph.initializer.extend(numpy_helper.from_array(np.asarray(v), k) for k, v in constants.items())
    return model


def lookup(name="lookup", dimension="batch", table=None, indices=None):
    """One Gather from a constant table."""
    table = np.ones((6, 3), np.float32) if table is None else table
    constants = {"table": table} | ({} if indices is None else {"ids": indices})
    model = parsed("g (int64[n] ids) => (float[?,?] y) { y = Gather(table, ids) }", **constants)
    model.graph.node[0].name = name
    model.graph.input[0].CopyFrom(helper.make_tensor_value_info("ids", onnx.TensorProto.INT64, [dimension]))
    return model


def saved(model, path="model.onnx", **options):
    onnx.save(model, path, **options)
    return Path(path)


def imported(model, **options):
    return conformance.import_model(saved(model), **options)


def entries(text):
    return {entry["name"]: entry for entry in yaml.safe_load(text)["cases"]}


def rows(entry):
    """An entry's index values or patterns, by their label."""
    (values,) = entry["matrix"].values()
    return dict((row, row) if isinstance(row, str) else (row["id"], row["values"]) for row in values)


def loaded(text):
    Path("again.yaml").write_text(text, encoding="utf-8")
    return load_cases([Path("again.yaml")])


def verdicts(cases, *targets):
    return {result.verdict for result in conformance.run_cases(cases, targets=targets, jobs=1).results}
