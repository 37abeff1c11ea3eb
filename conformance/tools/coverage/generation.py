"""Writes the suite's files that complete the model. Run it as a module after adding an op or a dtype.

It only ever adds cases, and an id spells a case's place in the model, so ids stay.
"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from conformance.core.case import Case
from conformance.core.literals import to_literal
from conformance.specs import bundled_suite, general_specs, load_cases
from conformance.tools.coverage import axes, model
from conformance.tools.coverage.combinations import OpCoverage, feature_coverage
from conformance.tools.coverage.filling import points_for
from conformance.tools.coverage.model import Form, Point

PLAIN, COMBINATIONS = "plain", "combinations"

_HEADING = "# Written by `python -m conformance.tools.coverage.generation`. See docs/coverage.md.\n"
_DESCRIPTIONS = {
    PLAIN: "Run-time inputs, ordinary values and indices in range, by dtype, index dtype and shapes.",
    COMBINATIONS: f"With the rest of the tier, every legal combination of any {axes.STRENGTH} small axes.",
}
_ID_PARTS = {"index_rank": "rank-{}", "axis_length": "length-{}", "empty_axis": "empty-{}"}

Entry = dict[str, Any]


class _OneLine(dict[str, Any]):
    """A mapping that is written in flow style."""


class _Dumper(yaml.SafeDumper):
    def represent_data(self, data: Any) -> yaml.Node:
        node = super().represent_data(data)
        if isinstance(data, _OneLine) and isinstance(node, yaml.MappingNode):
            node.flow_style = True
        return node


_Dumper.add_representer(_OneLine, _Dumper.represent_dict)

_CONSTANTS = {
    name: {"id": name, "data": data, "indices": indices} for name, (data, indices) in model.CONSTANTS.items()
}
_SHAPES = {name: {"id": name, "dynamic": name == "dynamic"} for name in model.SHAPES}


def generated_files(standard: Sequence[Case]) -> dict[str, str]:
    """Returns the text of each file, by its stem: the cases that it has, and those that the tier lacks."""
    entries: dict[str, list[Entry]] = {PLAIN: [], COMBINATIONS: []}
    for coverage in feature_coverage(standard):
        for stem, entry_of in ((PLAIN, _plain_entry), (COMBINATIONS, _combinations_entry)):
            present = [case.axes for case in standard if case.id.startswith(f"{stem}/{coverage.op}[")]
            if entry := entry_of(coverage, present):
                entries[stem].append({"name": coverage.op, "description": _DESCRIPTIONS[stem], **entry})
    options: dict[str, Any] = {"sort_keys": False, "default_flow_style": None, "width": 1000}
    return {
        stem: _HEADING + yaml.dump({"cases": listed}, Dumper=_Dumper, **options)
        for stem, listed in entries.items()
    }


def _plain_entry(coverage: OpCoverage, present: list[dict[str, str]]) -> Entry | None:
    keys = [axis.key for axis in axes.PLAIN_AXES]
    rows = {tuple(row[key] for key in keys) for row in present}
    rows |= {tuple(value for _, value in each.values) for each in coverage.plain.missed}
    if not rows:
        return None
    dtypes, index_dtypes, shapes = (sorted(set(column)) for column in zip(*rows, strict=True))
    elsewhere = [
        _OneLine(index_dtype=index_dtype, shapes=shape, dtype=found)
        for index_dtype, shape in product(index_dtypes, shapes)
        if (found := [dtype for dtype in dtypes if (dtype, index_dtype, shape) not in rows])
    ]
    form = model.plain_form(coverage.op)
    inputs = {name: _OneLine(fields, dynamic="$shapes.dynamic") for name, fields in _inputs(form).items()}
    for position, fields in enumerate(inputs.values()):
        if position in form.site.index_args:
            fields["dtype"] = "$index_dtype"
        elif position in form.site.data_args:
            fields["dtype"] = "$dtype"
    matrix = {"dtype": dtypes, "index_dtype": index_dtypes, "shapes": [_SHAPES[name] for name in shapes]}
    attrs = {key: value for key, value in form.attrs.items() if key != "mode"}  # as most programs have it
    step = _OneLine(op=coverage.op, args=list(inputs), attrs=to_literal(attrs))
    return {
        "inputs": inputs,
        "steps": [step],
        "matrix": matrix | ({"exclude": elsewhere} if elsewhere else {}),
    }


def _combinations_entry(coverage: OpCoverage, present: list[dict[str, str]]) -> Entry | None:
    legal = model.legal_points(coverage.op)
    chosen = set(points_for(coverage.small.missed, legal))
    known = {frozenset(row.items()) for row in present}
    points = [point for point in legal if point in chosen or frozenset(_axes(point).items()) in known]
    if len(points) < len(chosen) + len(present):
        raise ValueError(f"the model no longer has some cases of {coverage.op}, whose ids must stay")
    if not points:
        return None
    site, inputs = points[0].form.site, {}
    for position, name in enumerate(_inputs(points[0].form)):
        side = "indices" if position in site.index_args else "data"
        typed = {"dtype": "$index_dtype"} if side == "indices" else {}
        flags = {"constant": f"$constant.{side}", "dynamic": "$shapes.dynamic"}
        inputs[name] = _OneLine({"<<": f"$form.{name}", **typed, **flags})
    forms = {point.form: _form(point.form) for point in points}  # written once, and then as an alias
    rows = [
        _OneLine(
            index_dtype=point.index_dtype,
            constant=_CONSTANTS[point.constants],
            shapes=_SHAPES[point.shapes],
            form=forms[point.form],
        )
        for point in points
    ]
    step = _OneLine(op=coverage.op, args=list(inputs), attrs="$form.attrs")
    return {"inputs": inputs, "steps": [step], "matrix": {"include": rows}}


def _axes(point: Point) -> dict[str, str]:
    """Returns the point as its case's id spells it."""
    return {
        "constant": point.constants,
        "form": _form_id(point.form),
        "index_dtype": point.index_dtype,
        "shapes": point.shapes,
    }


def _form_id(form: Form) -> str:
    return "_".join(_ID_PARTS.get(axis, "{}").format(value) for axis, value in form.values).replace(" ", "-")


def _form(form: Form) -> dict[str, Any]:
    return {"id": _form_id(form), **_inputs(form), "attrs": to_literal(form.attrs)}


def _inputs(form: Form) -> dict[str, dict[str, Any]]:
    """Returns each input's fields, by its name. The index dtype is left open."""
    site, found = form.site, {}
    for position, arg in enumerate(site.args):
        param = min(position, len(site.op.params) - 1)
        is_listed = site.op.variadic and param == len(site.op.params) - 1
        name = f"{site.op.params[param]}{position - param if is_listed else ''}"
        if position in site.index_args:
            found[name] = {"shape": list(arg.shape), "values": arg.values.astype(int).ravel().tolist()}
        else:
            found[name] = {"shape": list(arg.shape), "dtype": arg.dtype}
    return found


def main(suite: Path) -> None:
    for stem, text in generated_files(load_cases(general_specs(suite), "standard")).items():
        (suite / f"{stem}.yaml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(bundled_suite())
