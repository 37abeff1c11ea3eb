import json
import re
from pathlib import Path

import pytest
import yaml

from conformance.core.errors import UsageError
from conformance.core.literals import to_literal
from conformance.specs import SpecError, bundled_suite, load_cases, load_selected
from conformance.specs.loader import shown_path


def replacing(*pairs):
    def change(text):
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        return text.encode()

    return change


SAME_AS_CLEAN = {
    "crlf": replacing(("\n", "\r\n")),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "numbers": replacing(("1.0e-5", "1e-5"), (".nan", "NaN"), (".inf", "inf"), ("4294967297", "0x100000001")),
    "dtypes": replacing(("float32", "FP32"), ("int64", "i64"), ("bfloat16", "BF16"), ("bool", "boolean")),
    "modes": replacing(("clip,", "CLIP,"), (" fill]", " GatherScatterMode.FILL_OR_DROP]")),
    "python words": replacing(("true", "True")),
    "documents": replacing(("  - name: in-context", "---\n---\ntier: smoke\ncases:\n  - name: in-context")),
}


@pytest.mark.parametrize("variant", SAME_AS_CLEAN)
def test_reads_the_same_as_a_clean_file(variant, load, sample, contents):
    text = sample.read_text(encoding="utf-8")
    assert list(map(contents, load(SAME_AS_CLEAN[variant](text)))) == list(map(contents, load(text)))


def test_json_with_tabs_and_escapes(load):
    where = {"condition": {"dtype": "bool", "values": True}}
    where |= {name: {"dtype": "f32", "values": to_literal([1e-7, float("inf")])} for name in "xy"}
    entry = {"name": "a", "description": "\U0001f600", "op": "jax.numpy.where", "inputs": where}
    [case] = load(json.dumps({"cases": [entry]}, indent="\t"), file="spec.json")
    assert case.description == "\U0001f600"
    assert case.program.input("x").tensor.values.tolist() == [pytest.approx(1e-7), float("inf")]


def test_a_folder_gives_its_specs_in_order_and_each_once(tmp_path, sample):
    entry = yaml.safe_load(sample.read_text(encoding="utf-8").replace("<<: $layout", "a: 1"))["cases"][0]
    for name in ("b é.yml", "a.yaml", "deep/c.YAML"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(yaml.safe_dump({"cases": [entry]}))
    for name in ("baselines/x.yaml", ".hidden/x.yaml", "out/repro/x.yaml", "notes.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_text("not a spec")
    (tmp_path / "out/run.json").write_text('{"tool": "gather-conformance"}')
    cases = load_cases([tmp_path, tmp_path / "a.yaml"])
    assert [case.id for case in cases] == ["a/literal", "b-é/literal", "c/literal"]


def test_two_files_cannot_share_an_id(tmp_path, sample):
    (tmp_path / sample.name).write_bytes(sample.read_bytes())
    with pytest.raises(SpecError, match=r"the id features/literal is taken by .*features\.yaml:8"):
        load_cases([sample, tmp_path])


def test_missing_files_and_empty_folders(tmp_path, sample):
    with pytest.raises(SpecError) as raised:
        load_cases([sample.with_name("feature.yaml"), tmp_path])
    assert f"did you mean {sample}?" in str(raised.value)
    assert "no spec files" in str(raised.value)


def test_bundled_files_are_named_alike_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert shown_path(bundled_suite() / "windows.yaml") == "cases/windows.yaml"
    assert shown_path(Path.cwd() / "mine.yaml") == "mine.yaml"


@pytest.mark.parametrize(
    ("keyword", "ids", "expected"),
    [
        ("N=3", [], ["many-sizes[n=3]"]),
        (None, ["features/refused[index=1]", "*/literal"], ["literal", "refused[index=1]"]),
        ("=0", ["features/many-sizes[n=?]"], ["many-sizes[n=0]"]),
    ],
)
def test_selection(keyword, ids, expected, sample):
    selected = load_selected([sample], "standard", keyword, ids)
    assert [case.id.removeprefix("features/") for case in selected] == expected


@pytest.mark.parametrize(
    ("keyword", "ids", "meant"),
    [
        ("layuots", [], "layouts"),
        (None, ["literal"], "features/literal"),
        (None, ["*/literal", "features/many-sizes"], "features/many-sizes[*]"),
        (None, ["features/many-sizes[m=3]"], "features/many-sizes[n=3]"),
    ],
)
def test_selecting_nothing_suggests_the_near_miss(keyword, ids, meant, sample):
    with pytest.raises(UsageError) as raised:
        load_selected([sample], "standard", keyword, ids)
    assert str(raised.value).endswith(f"did you mean {meant!r}?")


def test_an_id_is_found_without_reading_what_cannot_match(tmp_path, sample, contents):
    broken = tmp_path / "broken.yaml"
    broken.write_text("cases: [")
    for case in load_cases([sample]):
        [alone] = load_selected([broken, sample], ids=[case.id])
        assert contents(alone) == contents(case)
    with pytest.raises(SpecError, match="not valid YAML"):
        load_selected([broken, sample], ids=["*/literal"])


def test_the_manuals_examples_load(load):
    manual = (Path(__file__).parents[2] / "docs/specs.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\n(cases:.*?)```", manual, re.DOTALL)
    assert [len(load(example)) for example in examples] == [5, 1, 2, 4, 20, 1, 4]
