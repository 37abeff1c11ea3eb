"""Traces `module:function` at the input types given on the command line. It runs in the child process."""

import functools
import importlib
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import jax

from conformance.core import dtypes
from conformance.core.errors import UsageError
from conformance.models.jaxprs import sites_of
from conformance.models.probes import Probes
from conformance.models.sites import Found, Operand, Site

InputType = tuple[str, Sequence[int | str]]

_WIDE = ("int64", "uint64", "float64", "complex128")


def sites_of_named(reference: str, inputs: Sequence[InputType], sizes: Mapping[str, int]) -> Found:
    probes = Probes(sizes)
    shapes = [[(d, d) if isinstance(d, int) else probes.pair(d) for d in shape] for _, shape in inputs]
    probes.check_chosen()
    function = _function(reference)
    if any(dtype in _WIDE for dtype, _ in inputs):
        jax.config.update("jax_enable_x64", True)

    def trace(probe: int) -> Found:
        args = [
            jax.ShapeDtypeStruct([dim[probe] for dim in shape], dtypes.to_numpy(dtype))
            for (dtype, _), shape in zip(inputs, shapes, strict=True)
        ]
        try:
            return sites_of(function, args, reference.rpartition(":")[2])
        except (Exception, SystemExit) as error:
            chosen = ", ".join(f"{name}={pair[probe]}" for name, pair in probes.named.items())
            at = f" at {chosen} (--size sets these)" if chosen else ""
            given = f"with the {len(args)} inputs given by --input{at}"
            raise UsageError(f"can't trace {reference} {given}: {_cause(error)}") from None

    first = trace(0)
    if not probes.named:
        return first
    try:
        others = trace(1).sites
    except UsageError:
        others = []
    if list(map(_outline, others)) != list(map(_outline, first.sites)):
        note = "Its axes are static here, since the function differs or fails at other sizes."
        return replace(first, sites=[site.noting(note) for site in first.sites])
    return replace(first, sites=[_joined(*pair, probes) for pair in zip(first.sites, others, strict=True)])


def _function(reference: str) -> Callable[..., Any]:
    module, _, name = reference.rpartition(":")
    is_file = module.endswith(".py")
    if is_file and not Path(module).is_file():
        raise UsageError(f"can't import {module}: there is no such file")
    sys.path[:0] = [str(Path(module).resolve().parent)] * is_file + [str(Path.cwd())]
    try:
        loaded = importlib.import_module(Path(module).stem if is_file else module)
    except (Exception, SystemExit) as error:
        raise UsageError(f"can't import {module}: {_cause(error)}") from None
    try:
        function: object = functools.reduce(getattr, name.split("."), loaded)
    except AttributeError:
        raise UsageError(f"{getattr(loaded, '__file__', module)} has no {name}") from None
    if not callable(function):
        raise UsageError(f"{reference} is a {type(function).__name__}, not a function")
    return function


def _cause(error: BaseException) -> str:
    ours = (
        str(Path(jax.__file__).parent),
        str(Path(__file__).parent),
        str(Path(importlib.__file__).parent),
        "<",
    )
    frames = [
        frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)
    ]
    place = f" (at {frames[-1].filename}:{frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def _outline(site: Site) -> object:
    types = [(operand.dtype, len(operand.shape)) for operand in site.operands]
    return site.node, site.attrs.get("dimension_numbers"), types


def _joined(first: Site, second: Site, probes: Probes) -> Site:
    operands = tuple(_operand(*pair, probes) for pair in zip(first.operands, second.operands, strict=True))
    site = replace(first, operands=operands)
    if "slice_sizes" not in site.attrs:
        return site
    slices = zip(first.attrs["slice_sizes"], second.attrs["slice_sizes"], operands[0].sizes, strict=True)
    sizes = [None if one != other and one == whole else one for one, other, whole in slices]
    return replace(site, attrs=site.attrs | {"slice_sizes": sizes})


def _operand(first: Operand, second: Operand, probes: Probes) -> Operand:
    if first == second:
        return first
    return Operand(first.dtype, tuple(map(probes.dim, zip(first.sizes, second.sizes, strict=True))))
