import subprocess
import sys

from conformance.specs import bundled_suite


def test_pytest_is_green_on_the_pinned_releases():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--conformance-tier=smoke"]
    done = subprocess.run([*command, bundled_suite() / "smoke.yaml"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]
    assert " xfailed" in done.stdout.splitlines()[-1]
