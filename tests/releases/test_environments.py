import hashlib
import json
import platform
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from packaging.version import Version

from conformance.core.errors import SetupError, UsageError
from conformance.targets import parse_target
from conformance.targets.environments import Companion, cache
from conformance.targets.environments.cache import cache_folder, interpreter_for
from conformance.targets.environments.installer import releases_of
from conformance.targets.environments.pins import requirements_at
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
        ("iree", "3.1.0", {"iree-base-runtime==3.1.0"}),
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


def installed(python):
    infos = Path(python).parents[1].glob("lib/*/site-packages/*.dist-info")
    return dict(info.name.removesuffix(".dist-info").split("-") for info in infos)


@pytest.fixture
def index(wheels, monkeypatch):
    """A package index on loopback in place of the folder. `dates` holds the days that it tells, by wheel."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=wheels)

        def do_GET(self):
            if not self.path.startswith("/simple/"):
                super().do_GET()
                return
            name = self.path.split("/")[2]
            files = [
                {"filename": wheel.name, "url": f"/{wheel.name}", "hashes": {}}
                | (
                    {"upload-time": f"{day}T12:00:00Z"}
                    if (day := server.dates.get(wheel.name.split("-py3")[0]))
                    else {}
                )
                for wheel in wheels.glob(f"{name.replace('-', '_')}-*.whl")
            ]
            self.send_response(200)
            self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json")
            self.end_headers()
            self.wfile.write(
                json.dumps({"meta": {"api-version": "1.0"}, "name": name, "files": files}).encode()
            )

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.dates = f"http://127.0.0.1:{server.server_port}/simple", {}
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.delenv("PIP_FIND_LINKS")
        monkeypatch.setenv("PIP_INDEX_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("day_of_release", "helper"),
    [("2024-03-01", "2.0"), ("2025-03-01", "3.0"), ("2020-01-01", "3.0"), (None, "3.0")],
    ids=["old", "new", "older than any helper", "no date"],
)
def test_the_other_packages_are_of_the_releases_time(wheels, index, day_of_release, helper):
    write_wheel(wheels, "fake_runtime", "3.0.0", {}, ["helper"])
    index.dates = {"fake_runtime-3.0.0": day_of_release, "numpy-2.0": "2019-01-01"}
    for version, day in {"1.0": "2023-01-01", "2.0": "2024-03-01", "3.0": "2024-06-01"}.items():
        write_wheel(wheels, "helper", version, {})
        index.dates[f"helper-{version}"] = day
    assert installed(interpreter_for(["fake-runtime"], Version("3.0.0")))["helper"] == helper


def test_a_release_that_the_resolver_chose_gets_its_companions(wheels):
    write_wheel(wheels, "helper", "1.0", {})
    write_wheel(wheels, "undeclared", "1.0", {})
    companions = [Companion("helper", "<2", ("undeclared",))]
    assert "undeclared" in installed(
        interpreter_for(["fake-runtime", "helper"], Version("1.0.0"), companions)
    )


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("pyproject.toml", '[tool.uv]\noverride-dependencies = ["fake-runtime==2.0.0"]'),
        ("uv.toml", 'constraint-dependencies = ["fake-runtime>=2"]'),
        ("uv/uv.toml", 'override-dependencies = ["fake-runtime==2.0.0"]'),
        ("excluded.txt", "fake-runtime"),
    ],
)
def test_the_users_own_pins_change_nothing(wheels, tmp_path, monkeypatch, file, text):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("UV_NO_CONFIG")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("UV_EXCLUDE", str(tmp_path / "excluded.txt"))
    Path("uv").mkdir()
    Path("excluded.txt").touch()
    Path(file).write_text(text)
    assert installed(interpreter_for(["fake-runtime"], Version("1.1.0")))["fake_runtime"] == "1.1.0"


def test_an_installation_of_another_release_is_refused(wheels, monkeypatch):
    monkeypatch.setattr(cache, "pins_for", lambda *args: ["fake-runtime==2.0.0", "numpy==2.0"])
    with pytest.raises(SetupError, match=r"fake-runtime==1\.1\.0 was asked for, but 2\.0\.0 was installed"):
        interpreter_for(["fake-runtime"], Version("1.1.0"))
    assert built() == []


def test_a_cached_environment_with_another_release_is_built_again(wheels):
    right, wrong = (
        Path(interpreter_for(["fake-runtime"], Version(each))).parents[1] for each in ("1.1", "2")
    )
    right.rename(right.with_name("elsewhere"))
    wrong.rename(right)
    assert installed(interpreter_for(["fake-runtime"], Version("1.1")))["fake_runtime"] == "1.1.0"


def test_an_environment_that_was_resolved_without_dates_is_not_used(wheels):
    key = (["fake-runtime==1.1.0", "numpy"], sys.platform, platform.machine())
    name = f"fake-runtime-1.1.0-{hashlib.sha256(repr(key).encode()).hexdigest()[:8]}"
    assert name not in interpreter_for(["fake-runtime"], Version("1.1.0"))


@pytest.mark.parametrize("setting", ["UV_INDEX", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS", "uv.toml"])
def test_releases_are_listed_where_they_are_installed_from(wheels, index, tmp_path, monkeypatch, setting):
    (tmp_path / "empty").mkdir()
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "empty").as_uri())
    if setting == "uv.toml":
        monkeypatch.delenv("UV_NO_CONFIG")
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
        (tmp_path / "uv").mkdir(exist_ok=True)
        (tmp_path / "uv/uv.toml").write_text(f'[[index]]\nname = "mine"\nurl = "{index.url}"')
    else:
        monkeypatch.setenv(setting, str(wheels) if setting == "UV_FIND_LINKS" else index.url)
    latest = releases_of("fake-runtime")[-1]
    assert installed(interpreter_for(["fake-runtime"], latest))["fake_runtime"] == "2.0.0"


def test_a_copy_on_the_path_is_not_taken_for_the_release(wheels, cli, spec, tmp_path, monkeypatch):
    Path("fake_runtime.py").write_text("version, fault = '1.0.0', 'wrong-element'")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    done = cli("run", spec, "-t", f"{RELEASED}:version=1.2", "--out", "out")
    assert (done.exit_code, "imported fake 1.0.0, not 1.2" in done.output) == (3, True)
