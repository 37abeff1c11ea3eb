import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from packaging.version import Version

from conformance.core.errors import UsageError
from conformance.targets import parse_target
from conformance.targets.environments.cache import cache_folder, interpreter_for, requirements_at
from conformance.targets.environments.pip_settings import pip_settings, uv_variables
from tests.releases.conftest import write_wheel
from tests.releases.fakes import RELEASED


def built():
    return sorted(path.name for path in cache_folder().iterdir() if path.is_dir())


def test_a_release_is_installed_once_and_then_needs_no_index(wheels, cli, spec, stored):
    assert cli("run", spec, "-t", f"{RELEASED}:version=1.2", "--check", "--out", "first").exit_code == 0
    wheels.rename("elsewhere")
    assert cli("run", spec, "-t", f"{RELEASED}:version=1.2.0", "--check", "--out", "again").exit_code == 0
    assert [each["versions"]["fake"] for each in stored("again", "run.json")["targets"].values()] == ["1.2.0"]
    assert len(built()) == 1


def test_latest_is_the_newest_release_on_the_index(wheels):
    assert "fake-runtime-2.0.0" in parse_target(f"{RELEASED}:version=latest").interpreter()


def test_two_processes_can_ask_for_one_release(wheels):
    script = (
        "from packaging.version import Version\n"
        "from conformance.targets.environments.cache import interpreter_for\n"
        "print(interpreter_for(['fake-runtime'], Version('1.1.0')))"
    )
    with ThreadPoolExecutor() as threads:
        command = [sys.executable, "-c", script]
        done = list(threads.map(lambda _: subprocess.run(command, capture_output=True, text=True), range(2)))
    assert done[0].stdout == done[1].stdout
    assert (done[0].stderr + done[1].stderr).count("Installing") == 1
    subprocess.run([done[0].stdout.strip(), "-c", "import fake_runtime"], check=True)


@pytest.mark.parametrize("trouble", ["absent", "damaged"])
def test_a_release_that_cannot_be_installed_leaves_nothing(wheels, cli, spec, trouble):
    if trouble == "damaged":
        write_wheel(wheels, "fake_runtime", "7.0.0", {"fake_runtime-7.0.0.data/nowhere/file": ""})
    done = cli("run", spec, "-t", f"{RELEASED}:version=7", "--out", "out")
    assert (done.exit_code, "can't install fake-runtime 7.0.0" in done.output) == (3, True)
    assert built() == []


def test_what_a_killed_build_left_is_replaced(wheels):
    interpreter_for(["fake-runtime"], Version("1.0.0"))
    (name,) = built()
    (cache_folder() / name).rename(cache_folder() / f"{name}.partial")
    interpreter_for(["fake-runtime"], Version("1.0.0"))
    assert built() == [name]


def test_telemetry_is_left_out(wheels):
    write_wheel(wheels, "openvino_telemetry", "1.0", {"openvino_telemetry.py": ""})
    write_wheel(wheels, "fake_runtime", "3.0.0", {"fake_runtime.py": ""}, ["openvino-telemetry"])
    interpreter_for(["fake-runtime"], Version("3.0.0"))
    assert [
        path.name
        for path in cache_folder().rglob("*.py")
        if "_runtime" in path.name or "telemetry" in path.name
    ] == ["fake_runtime.py"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("version=newest", "not a release"),
        ("version=1.0 --index-url x", "not a release"),
        ("version=1.0,python=python", "not both"),
    ],
)
def test_bad_versions(options, words):
    with pytest.raises(UsageError, match=words):
        parse_target(f"jax:{options}")


@pytest.mark.parametrize(
    ("name", "version", "companions"),
    [
        ("openvino", "2023.3.0", {"numpy<2"}),
        ("onnxruntime", "1.17.3", {"numpy<2"}),
        ("jax", "0.4.35", {"absl-py"}),
        ("openvino-jax", "2024.6.0", {"jax==0.4.35", "absl-py"}),
        ("openvino-jax", "2025.1.0", {"jax==0.5.3", "absl-py"}),
        ("onnx-reference", "1.16.2", {"numpy<2"}),
    ],
)
def test_old_releases_get_companions(name, version, companions):
    target = parse_target(name)
    assert companions <= set(requirements_at(target.requirements, Version(version), target.companions))


def test_only_the_jax_frontend_gets_a_jax():
    target = parse_target("openvino")
    assert requirements_at(target.requirements, Version("2025.1.0"), target.companions) == [
        "openvino==2025.1.0",
        "numpy",
    ]


def test_pips_settings_reach_uv(wheels, tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text("[global]\nindex-url = file:///mirror\ncert = mirror.pem\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    variables = uv_variables(pip_settings())
    assert (variables["UV_DEFAULT_INDEX"], variables["SSL_CERT_FILE"]) == ("file:///mirror", "mirror.pem")
    monkeypatch.setenv("UV_INDEX_URL", "file:///own")
    assert "UV_DEFAULT_INDEX" not in uv_variables(pip_settings())
