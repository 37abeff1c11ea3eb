"""The pytest plugin. Every project's pytest loads this module, so it imports nothing heavy."""

import re
from pathlib import Path

import pytest

from conformance.store.marks import is_run_folder

PAYLOAD = "conformance"  # the attribute of a test's report that carries its result, across xdist too

_SUFFIXES = (".yaml", ".yml", ".json")
_CASES_KEY = re.compile(rb"""(?m)^\W*cases["']?\s*:""")
_OUR_OP = re.compile(rb"(?i)\b(jax|jnp|lax|stablehlo|onnx|openvino)\.\w|\bop\W+(gather|select_n)\b")


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("conformance", "gather-conformance specs").addoption
    add(
        "--conformance-target",
        action="append",
        default=[],
        metavar="NAME[:KEY=VALUE,...]",
        help="a target for the specs; repeatable (default: the five default targets)",
    )
    add(
        "--conformance-tier",
        choices=("smoke", "standard", "full"),
        default="standard",
        help="take the cases of this tier and the smaller ones (default: standard)",
    )
    add("--conformance-out", metavar="DIR", help="also write a run folder with a report")
    add(
        "--conformance-baseline",
        action="append",
        default=[],
        metavar="FILE",
        help="known failures, shown as xfail; repeatable (default: the bundled suite's, for that suite)",
    )
    add("--conformance-no-baseline", action="store_true", help="fail on known failures too")
    add("--conformance-jobs", type=int, metavar="N", help="cases at a time without -n (default: one a core)")
    add(
        "--conformance-timeout",
        type=float,
        metavar="SECONDS",
        help="for one case on one target (default: 60)",
    )


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Listener(config), "conformance-listener")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in _SUFFIXES or not _is_wanted_spec(file_path, parent.session):
        return None
    from conformance.pytest_plugin.items import SpecFile

    return SpecFile.from_parent(parent, path=file_path)


def _is_wanted_spec(path: Path, session: pytest.Session) -> bool:
    """Tells whether a file was asked for and looks like a spec. Other plugins read YAML too."""
    if session.config.args_source is pytest.Config.ArgsSource.INVOCATION_DIR:
        return False
    named = session.isinitpath(path)
    if not named and not _is_in_named_folder(path, session):
        return False
    try:
        with path.open("rb") as file:
            text = file.read(1 << 20).replace(b"\0", b"")  # which makes UTF-16 searchable
    except OSError:
        return False
    signs = bool(_CASES_KEY.search(text)), bool(_OUR_OP.search(text))
    return any(signs) or not text.strip() if named else all(signs)


def _is_in_named_folder(path: Path, session: pytest.Session) -> bool:
    for folder in path.parents:
        if folder.name == "baselines" or is_run_folder(folder):
            return False
        if session.isinitpath(folder):
            return True
    return False


class _Listener:
    """Brings in the recorder with the first result. Under xdist, the controller collects nothing."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, PAYLOAD):
            from conformance.pytest_plugin.recording import Recorder

            self._config.pluginmanager.unregister(self)
            recorder = Recorder(self._config)
            self._config.pluginmanager.register(recorder, "conformance-recorder")
            recorder.pytest_runtest_logreport(report)
