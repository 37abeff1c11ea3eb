"""The package index that releases are both listed on and installed from, and the way to reach it.

Only these settings are taken from the user. The others speak of their own environment, whose pins and
overrides would change the release that gets installed.
"""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.errors import SetupError
from conformance.targets.environments.pip_settings import pip_settings, uv_variables

_PYPI = "https://pypi.org/simple"

# uv's variables for indexes and their passwords, the network, its cache, and downloads of Python.
_PASSED = re.compile(
    r"UV_(DEFAULT_INDEX|INDEX(_\w+)?|EXTRA_INDEX_URL|FIND_LINKS|KEYRING_PROVIDER|CREDENTIALS_DIR"
    r"|INSECURE_HOST|NATIVE_TLS|SYSTEM_CERTS|OFFLINE|HTTP_\w+|REQUEST_TIMEOUT|CONCURRENT_\w+"
    r"|CACHE_DIR|NO_CACHE|LINK_MODE|PYTHON_(DOWNLOADS|INSTALL)\w*)"
)
# The same in uv.toml, for each key that needs no more than its variable's name.
_KEYS = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "index-strategy": "UV_INDEX_STRATEGY",
    "keyring-provider": "UV_KEYRING_PROVIDER",
    "allow-insecure-host": "UV_INSECURE_HOST",
    "native-tls": "UV_NATIVE_TLS",
    "system-certs": "UV_SYSTEM_CERTS",
    "offline": "UV_OFFLINE",
    "cache-dir": "UV_CACHE_DIR",
    "link-mode": "UV_LINK_MODE",
    "python-downloads": "UV_PYTHON_DOWNLOADS",
    "python-install-mirror": "UV_PYTHON_INSTALL_MIRROR",
}


@dataclass(frozen=True)
class Index:
    variables: dict[str, str]  # the whole environment for uv, which is to read no configuration file
    links_only: bool  # pip's `no-index`

    def for_pip(self) -> list[dict[str, str]]:
        """Returns environments in which pip sees what uv does. The first that has a package counts."""
        get = self.variables.get
        default = get("UV_DEFAULT_INDEX", _PYPI)
        named = [*get("UV_INDEX", "").split(), *get("UV_EXTRA_INDEX_URL", "").split(), default]
        urls = [re.sub(r"^[\w.-]+=", "", index) for index in named]
        shared = {
            **{key: text for key, text in self.variables.items() if not key.startswith("PIP_")},
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": str(self.links_only),
            "PIP_FIND_LINKS": get("UV_FIND_LINKS", "").replace(",", " "),
            "PIP_TRUSTED_HOST": get("UV_INSECURE_HOST", ""),
            "PIP_CERT": get("SSL_CERT_FILE", ""),
            "PIP_CLIENT_CERT": get("SSL_CLIENT_CERT", ""),
            "PIP_KEYRING_PROVIDER": get("UV_KEYRING_PROVIDER", ""),
        }
        if get("UV_INDEX_STRATEGY", "first-index") == "first-index":
            return [shared | {"PIP_INDEX_URL": url} for url in urls]
        return [shared | {"PIP_INDEX_URL": urls[-1], "PIP_EXTRA_INDEX_URL": " ".join(urls[:-1])}]


def configured_index() -> Index:
    """Returns the index that uv's variables name, or else pip's settings, or else the user's uv.toml."""
    inherited = {
        key: text
        for key, text in os.environ.items()
        if key != "VIRTUAL_ENV" and (not key.startswith("UV_") or (text and _PASSED.fullmatch(key)))
    }
    if "UV_INDEX_URL" in inherited:  # the older spelling must overrule a file's too
        inherited.setdefault("UV_DEFAULT_INDEX", inherited.pop("UV_INDEX_URL"))
    stated = {key: text for file in _uv_files() for key, text in _variables_in(file).items()}
    pips = pip_settings()
    links_only = pips.get("no-index", stated.pop("no-index", "")).lower() in ("1", "true", "yes", "on")
    return Index(stated | inherited | uv_variables(pips), links_only)


def _uv_files() -> list[Path]:
    """Returns the machine's file and the user's, which overrules it. The working folder's is not ours."""
    get = os.environ.get
    if named := get("UV_CONFIG_FILE"):
        return [Path(named)]
    if get("UV_NO_CONFIG", "").lower() in ("1", "true", "yes", "on"):
        return []
    if os.name == "nt":
        folders = [get("PROGRAMDATA", ""), get("APPDATA", "")]
    else:
        machine = (get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
        folders = ["/etc", *reversed(machine), get("XDG_CONFIG_HOME") or os.fspath(Path.home() / ".config")]
    return [file for folder in folders if folder and (file := Path(folder, "uv", "uv.toml")).is_file()]


def _variables_in(file: Path) -> dict[str, str]:
    try:
        settings = tomllib.loads(file.read_text(encoding="utf-8-sig"))
        settings |= settings.get("pip", {})
        variables = {name: _spelled(key, settings[key]) for key, name in _KEYS.items() if key in settings}
        for index in settings.get("index", []):
            spelled = f"{index['name']}={index['url']}" if "name" in index else index["url"]
            if index.get("default"):
                variables["UV_DEFAULT_INDEX"] = spelled
            elif not index.get("explicit"):
                variables["UV_INDEX"] = f"{variables.get('UV_INDEX', '')} {spelled}".strip()
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise SetupError(f"Can't read uv's configuration in {file}: {error}") from None
    return variables | ({"no-index": "true"} if settings.get("no-index") else {})


def _spelled(key: str, value: Any) -> str:
    if isinstance(value, list):
        return ("," if key == "find-links" else " ").join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)
