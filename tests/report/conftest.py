import shutil
from dataclasses import replace

import pytest

from conformance.core.case import Bounds, Tolerance
from tests.report.runs import HOSTILE, clamps, gather, refuses, right, rounds, write_run


@pytest.fixture(scope="session")
def cases():
    return [
        gather("plain", [2, 0]),
        gather("negative", [1, -1]),
        gather("outside", [7]),
        gather("relaxed", [1], tolerance=Tolerance(Bounds(atol=1e-3))),
        gather("wide", [-1], values=[1, 2**63 - 1], dtype="int64"),
    ]


@pytest.fixture(scope="session")
def report(cli, cases, tmp_path_factory):
    """From release 1.9 to 1.10, `moving` stops rounding and starts to clamp."""
    root = tmp_path_factory.mktemp("report")
    newer = {"sound": ("2.0", right), "moving": ("1.10", clamps), "half": ("3", rounds)}
    newer["lacking"] = ("0.1", refuses("no kernel", unimplemented=True))
    runs = [
        write_run(root / "new", cases, newer),
        write_run(root / "old", cases[:3], {"moving:version=1.9": ("1.9", rounds)}, digest="fewer"),
    ]
    assert cli("report", *runs, "--out", root / "out").exit_code == 0
    return root / "out"


@pytest.fixture(scope="session")
def hostile_report(cli, tmp_path_factory):
    root = tmp_path_factory.mktemp("hostile")
    cases = [replace(gather(HOSTILE, [1]), description=HOSTILE, file=HOSTILE)]
    target = f"odd:option={HOSTILE}"
    runs = [
        write_run(root / "old", cases, {target: ("1", right)}, complete=False),
        write_run(root / "new", cases, {target: ("2", refuses(HOSTILE))}, repro=HOSTILE),
    ]
    assert cli("report", *runs, "--out", root / "out", "--junit").exit_code == 0
    return root / "out"


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("there is no Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails on any console error, and on any request beyond the page."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, problems = context.new_page(), []
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("request", lambda request: request.is_navigation_request() or problems.append(request.url))

    def visit(folder, address=""):
        page.goto("about:blank")
        page.goto(f"{(folder / 'index.html').as_uri()}#{address}")
        page.locator("#view[aria-busy=false]").wait_for()
        return page

    yield visit
    context.close()
    assert problems == []
