import os
import sysconfig
import zipfile

import pytest

# The fault that each release of the package `fake-runtime` plants in ONNX Runtime.
RELEASES = {
    "1.0.0": "wrong-element",
    "1.1.0": "wrong-element",
    "1.2.0": "none",
    "1.3.0": "none",
    "2.0.0": "rounding",
}


def write_wheel(folder, name, version, files, requires=()):
    info = f"{name}-{version}.dist-info"
    metadata = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {each}" for each in requires)]
    files = files | {
        f"{info}/METADATA": "\n".join(["Metadata-Version: 2.1", *metadata, ""]),
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{info}/RECORD"])
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


@pytest.fixture
def wheels(tmp_path, monkeypatch):
    """A folder in place of the package index, and an empty cache."""
    folder = tmp_path / "wheels"
    folder.mkdir()
    for version, fault in RELEASES.items():
        write_wheel(folder, "fake_runtime", version, {"fake_runtime.py": f"{version=}\n{fault=}\n"})
    # This NumPy only opens the way to our own packages.
    write_wheel(folder, "numpy", "2.0", {"ours.pth": sysconfig.get_path("platlib") + "\n"})
    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    settings = {
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": folder,
        "UV_NO_CONFIG": "1",
        "UV_CACHE_DIR": tmp_path / "uv",
        "CONFORMANCE_CACHE_DIR": tmp_path / "cache",
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr("conformance.targets.environments.installer.PYTHONS", [11])  # one call of pip
    return folder
