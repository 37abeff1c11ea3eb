"""Where an element came from."""

import numpy as np

from conformance.core import dtypes
from conformance.core.expectation import FILL, Answer
from conformance.core.tensor import Array, format_index
from conformance.judge.alterations import NARROWER, rounded
from conformance.judge.comparison import element_keys

UNKNOWN = -2  # in a map of sources: the value is nowhere in the data


def locate(answer: Answer, values: Array) -> Array:
    """Returns for each flat value a source that holds it, exactly or rounded; or FILL; or UNKNOWN."""
    found = np.full(values.size, UNKNOWN)
    wanted = element_keys(values)
    for fill in answer.fills:
        if fill.dtype == values.dtype:
            found[wanted == element_keys(fill)[0]] = FILL
    for narrow in (None, *NARROWER.get(dtypes.name_of(values.dtype), ())):
        start = 0
        for data in answer.data.values():
            if data.dtype == values.dtype and data.size and (found == UNKNOWN).any():
                positions = _positions(element_keys(rounded(data, narrow) if narrow else data), wanted)
                found = np.where((found == UNKNOWN) & (positions >= 0), positions + start, found)
            start += data.size
    return found


def _positions(keys: Array, wanted: Array) -> Array:
    order = np.argsort(keys, kind="stable")
    nearest = order[np.minimum(np.searchsorted(keys, wanted, sorter=order), keys.size - 1)]
    return np.where(keys[nearest] == wanted, nearest, -1)


def source_name(answer: Answer, source: int) -> str:
    """Spells a source, as in `operand[2,3]`."""
    if source == FILL:
        return "the fill"
    for name, data in answer.data.items():
        if source < data.size:
            return name + position_text(source, data)
        source -= data.size
    raise IndexError(source)


def position_text(flat_position: int, array: Array) -> str:
    return format_index(tuple(int(i) for i in np.unravel_index(flat_position, array.shape)))
