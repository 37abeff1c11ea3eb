"""OpenVINO's Select, version 1."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator

from conformance.core.expectation import Breach, Rule
from conformance.core.tensor import Shape, Tensor
from conformance.ops.base import Attributes, Unmodelled, require
from conformance.ops.drawing import Dice, Sketch
from conformance.ops.kinds import branches
from conformance.ops.movement import broadcasts

BRANCHES_BROADCAST = Rule("branches-broadcast", "the two branches broadcast together")
CONDITION_BROADCAST = Rule(
    "condition-broadcast", "the condition broadcasts to the branches, never they to it"
)
SAME_SHAPE = Rule("same-shape", "without auto_broadcast, all three inputs have one shape")


class SelectAttrs(Attributes):
    auto_broadcast: Annotated[
        Literal["numpy", "none", "pdpd"], BeforeValidator(lambda text: str(text).lower().rpartition(".")[2])
    ] = "numpy"


class Select(branches.BranchSelect[SelectAttrs]):
    name = "openvino.Select"
    params = ("cond", "then", "else")
    Attrs = SelectAttrs
    rules = (branches.CONDITION_TYPE, branches.SAME_TYPE, BRANCHES_BROADCAST, CONDITION_BROADCAST, SAME_SHAPE)
    is_plain = True

    def verify(self, args: Sequence[Tensor], attrs: SelectAttrs) -> Iterator[Breach]:
        yield from branches.verify_branch_types(args)
        cond, then, otherwise = (arg.shape for arg in args)
        how = branches.describe_args(args)
        if attrs.auto_broadcast == "none":
            yield from require(cond == then == otherwise, SAME_SHAPE, how)
        elif attrs.auto_broadcast == "pdpd":
            # Where a lower rank lines up depends on an axis that the Python API gives no way to set.
            if not all(
                _broadcasts_to(shape, then) and len(shape) in (0, len(then)) and shape[-1:] != (1,)
                for shape in (cond, otherwise)
            ):
                raise Unmodelled(
                    "pdpd is covered only where cond and else have then's rank, and broadcast as in NumPy"
                )
        elif not broadcasts(then, otherwise):
            yield Breach(BRANCHES_BROADCAST, how)
        else:
            yield from require(
                _broadcasts_to(cond, np.broadcast_shapes(then, otherwise)), CONDITION_BROADCAST, how
            )

    def draw_shapes(self, dice: Dice, settings: dict[str, Any]) -> Sketch:
        shape = dice.shape(0, 4)
        if dice.one_in(8):
            return Sketch([shape, shape], shape, {"auto_broadcast": "none"})
        data = [shape, dice.narrowed(shape)][:: dice.pick((1, -1))]
        return Sketch(data, dice.narrowed(shape))


def _broadcasts_to(shape: Shape, target: Shape) -> bool:
    return broadcasts(shape, target) and np.broadcast_shapes(shape, target) == target
