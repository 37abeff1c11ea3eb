import itertools

import pytest

TAKE = """
op: jax.numpy.take
inputs:
  a: {shape: [3, 4], dtype: float32}
  indices: {shape: [2], dtype: int32}
"""


def ids(cases):
    return [case.id.removeprefix("spec/a") for case in cases]


def test_ids_sort_the_axes_and_spell_each_kind_of_value(load):
    matrix = "matrix: {z: [[2, 3]], y: [true], x: [null], w: [{id: rows, k: 1}], v: [[]], u: [two words]}"
    assert ids(load(f"name: a\n{matrix}{TAKE}")) == ["[u=two_words,v=(),w=rows,x=null,y=true,z=2x3]"]


def test_a_mapping_without_an_id_gets_a_digest_that_ignores_key_order(load):
    first, second = (load(f"name: a\nmatrix: {{m: [{m}]}}{TAKE}") for m in ("{p: 1, q: 2}", "{q: 2, p: 1}"))
    assert ids(first) == ids(second)
    assert len(first[0].axes["m"]) == 8


def test_include_and_exclude_work_as_in_github_actions(load):
    matrix = """
matrix:
  p: [1, 2]
  q: [x, y]
  exclude: [{p: 2, q: y}]
  include: [{extra: all}, {q: y, extra: some}, {p: 3}, {p: 2, q: y}]"""
    assert ids(load(f"name: a{matrix}{TAKE}")) == [
        "[extra=all,p=1,q=x]",
        "[extra=some,p=1,q=y]",
        "[extra=all,p=2,q=x]",
        "[p=3]",
        "[p=2,q=y]",
    ]


def test_pairwise_covers_every_allowed_pair_with_few_rows(load):
    matrix = "matrix: {p: &v [0, 1, 2], q: *v, r: *v, s: *v, t: *v, exclude: [{p: 0, q: [1, 2]}]}"
    rows = [case.axes for case in load(f"name: a\n{matrix}\ncombine: pairwise{TAKE}")]
    assert len(rows) < 20
    for first, second in itertools.combinations("pqrst", 2):
        missing = set(itertools.product("012", "012")) - {(row[first], row[second]) for row in rows}
        assert missing == ({("0", "1"), ("0", "2")} if first + second == "pq" else set())


def test_pairwise_rows_are_pinned_whatever_the_order_of_axes(load):
    for matrix in ("{p: [0, 1], q: [0, 1], r: [0, 1]}", "{r: [0, 1], p: [0, 1], q: [0, 1]}"):
        cases = load(f"name: a\nmatrix: {matrix}\ncombine: pairwise{TAKE}")
        assert ["".join(case.axes.values()) for case in cases] == ["001", "010", "100", "111"]


def test_mapping_axes_can_be_read_by_key_merged_and_refer_to_other_axes(load):
    cases = load("""
        name: a
        op: jax.numpy.take
        matrix:
          mode: [clip]
          how:
            - {id: columns, shape: [2, 5], attrs: {axis: 1, mode: $mode}}
            - {id: flat, shape: [7]}
        inputs:
          a: {shape: $how.shape, dtype: float32}
          indices: {shape: [2], dtype: int32}
        attrs: {<<: $how.attrs, fill_value: 3}
    """)
    found = [(case.program.inputs[0].tensor.shape, case.program.steps[0].attrs) for case in cases]
    assert [(shape, attrs.axis, attrs.mode, attrs.fill_value) for shape, attrs in found] == [
        ((2, 5), 1, "clip", 3),
        ((7,), None, None, 3),
    ]


@pytest.mark.parametrize(("tier", "count"), [("smoke", 1), ("standard", 2), ("full", 3)])
def test_a_tier_holds_the_smaller_ones(tier, count, load):
    cases = load(f"name: a\nmatrix: {{t: [smoke, standard, full]}}\ntier: $t{TAKE}", tier)
    assert [case.tier for case in cases] == ["smoke", "standard", "full"][:count]


def test_entries_above_the_tier_are_not_expanded(load):
    assert load(f"name: a\ntier: full\nmatrix: {{k: not-a-list}}{TAKE}", "standard") == []


def test_sizes_and_dynamic_axes(load):
    cases = load("""
        name: a
        op: select_n
        sizes: [{n: 2}, {n: 7}]
        inputs:
          which: {shape: [], dtype: int32, constant: true, dynamic: true}
          cases:
            - {shape: [n, 3], dtype: int8, dynamic: [-1], count: 2}
            - {shape: [n, 3], dtype: int8, dynamic: true, constant: true}
    """)
    assert ids(cases) == ["[n=2]", "[n=7]"]
    assert [(item.name, item.tensor.shape, item.dynamic) for item in cases[1].program.inputs] == [
        ("which", (), {}),
        ("cases[0]", (7, 3), {0: "n", 1: "cases_0_1"}),
        ("cases[1]", (7, 3), {0: "n", 1: "cases_1_1"}),
        ("cases[2]", (7, 3), {}),
    ]


def test_an_arg_may_name_a_list_of_inputs_and_an_axis_may_choose_the_steps(load):
    cases = load("""
        name: a
        matrix:
          program:
            - {id: all, steps: [{op: select_n, args: [which, parts]}]}
            - {id: one, steps: [{op: select_n, args: [which, "parts[1]"]}]}
        inputs:
          which: {shape: [4], dtype: int32}
          parts: {shape: [4], dtype: float32, count: 2}
        steps: $program.steps
    """)
    assert [[item.name for item in case.program.inputs] for case in cases] == [
        ["which", "parts[0]", "parts[1]"],
        ["which", "parts[1]"],
    ]


def test_standard_rows_leave_the_others_to_the_full_tier_under_the_same_ids(load, problems):
    entry = "name: a\nmatrix: {k: [1, 2, 3], m: [{id: p}, {id: q}]}"
    thinned = f"{entry}\nstandard_rows: [{{k: 1}}, {{k: [2, 3], m: q}}]{TAKE}"
    assert ids(load(thinned, "standard")) == ["[k=1,m=p]", "[k=1,m=q]", "[k=2,m=q]", "[k=3,m=q]"]
    assert ids(load(thinned)) == ids(load(f"{entry}{TAKE}"))
    (problem,) = problems(f"{entry}\nstandard_rows: [{{m: r}}]{TAKE}")
    assert "unknown value of m 'r'" in problem
