"""A matrix axis whose values are generated: `{generate: layouts, ...}` or `{generate: contexts}`."""

import itertools
from collections.abc import Iterable, Iterator

from conformance.specs import limits
from conformance.specs.contexts.catalogue import CONTEXTS
from conformance.specs.forms import ContextsForm, LayoutsForm
from conformance.specs.matrix import layouts
from conformance.specs.matrix.references import ID
from conformance.specs.yaml.nodes import Node
from conformance.specs.yaml.validation import choice, validated


def gives_contexts(node: Node) -> bool:
    return isinstance(node.value, dict) and node.at("generate").text == "contexts"


def generated_values(node: Node) -> list[Node]:
    if choice(node.at("generate"), "generator", ("layouts", "contexts")) == "layouts":
        return _layouts(node)
    validated(node, ContextsForm)
    return node.made_from(list(CONTEXTS)).children()


def _layouts(node: Node) -> list[Node]:
    form = validated(node, LayoutsForm)
    ranks, batch_ranks = sorted(set(form.rank)), sorted(set(form.batch_rank))
    if form.sample:
        chosen = layouts.sample_layouts(form.sample, form.seed, ranks, batch_ranks)
    else:
        chosen = list(itertools.islice(layouts.all_layouts(ranks, batch_ranks), limits.GENERATED + 1))
    too_many = len(chosen) > limits.GENERATED
    fitted = [] if too_many else list(itertools.islice(_fitted(chosen, form), limits.GENERATED + 1))
    if too_many or len(fitted) > limits.GENERATED:
        raise node.error(f"gives more than the limit of {limits.GENERATED:,} values; take a `sample`")
    if not fitted:
        raise node.error("none of these layouts has such `shapes` and such an `index_vector_dim`")
    return [
        node.made_from({ID: one.id, "operand": one.operand, "indices": one.indices, "attrs": one.attrs})
        for one in fitted
    ]


def _fitted(chosen: Iterable[layouts.GatherLayout], form: LayoutsForm) -> Iterator[layouts.FittedLayout]:
    places: list[layouts.VectorPlace | None] = [*dict.fromkeys(form.index_vector_dim)] or [None]
    for layout in chosen:
        for sizing, place in itertools.product(dict.fromkeys(form.shapes), places):
            yield from layouts.fitted_layouts(layout, sizing, place)
