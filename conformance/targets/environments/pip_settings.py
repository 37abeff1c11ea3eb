"""pip's index and certificate settings in uv's spelling, since uv reads none of pip's."""

import configparser
import os
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import platformdirs

from conformance.core.errors import SetupError

# For each of pip's settings, the variable that uv takes it from, then others that overrule pip's.
_VARIABLES = {
    "index-url": ("UV_DEFAULT_INDEX", "UV_INDEX_URL"),
    "extra-index-url": ("UV_EXTRA_INDEX_URL", "UV_INDEX"),
    "find-links": ("UV_FIND_LINKS",),
    "trusted-host": ("UV_INSECURE_HOST",),
    "cert": ("SSL_CERT_FILE",),
    "client-cert": ("SSL_CLIENT_CERT",),
    "proxy": ("ALL_PROXY",),
}


def pip_settings() -> dict[str, str]:
    parser = configparser.RawConfigParser()
    try:
        parser.read(_configuration_files(), encoding="utf-8")
    except (configparser.Error, UnicodeError) as error:
        raise SetupError(f"Can't read pip's configuration: {str(error).splitlines()[0]}") from None
    stated = [item for name in ("global", "install") if name in parser for item in parser[name].items()]
    stated += [(key.removeprefix("PIP_"), text) for key, text in os.environ.items() if key.startswith("PIP_")]
    return {key.lower().replace("_", "-"): text.strip() for key, text in stated if text.strip()}


def uv_variables(settings: dict[str, str]) -> dict[str, str]:
    """Returns the settings as variables, since an address may hold a password and arguments are public."""
    settings = settings | {
        "extra-index-url": " ".join(filter(_is_there, settings.get("extra-index-url", "").split())),
        "find-links": ",".join(filter(_is_there, settings.get("find-links", "").split())),
    }
    variables = {
        names[0]: settings[key]
        for key, names in _VARIABLES.items()
        if settings.get(key) and not any(os.environ.get(name) for name in names)
    }
    if "cert" in settings:  # for pip too, it overrules the general SSL_CERT_FILE
        variables["SSL_CERT_FILE"] = settings["cert"]
    if "UV_EXTRA_INDEX_URL" in variables and "UV_INDEX_STRATEGY" not in os.environ:
        variables["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # pip's way: the best release of any index
    return variables


def _is_there(location: str) -> bool:
    """Returns whether a location exists. pip passes over a missing folder, where uv would stop."""
    parts = urlsplit(location)
    if parts.scheme in ("http", "https"):
        return True
    return Path(url2pathname(parts.path) if parts.scheme == "file" else location).exists()


def _configuration_files() -> list[Path]:
    """Returns pip's files, of which later ones overrule earlier ones."""
    named = os.environ.get("PIP_CONFIG_FILE")
    if named == os.devnull:
        return []
    name = "pip.ini" if os.name == "nt" else "pip.conf"
    site = platformdirs.site_config_dir("pip", appauthor=False, multipath=True).split(os.pathsep)
    user = [Path.home() / ".pip", platformdirs.user_config_path("pip", appauthor=False, roaming=True)]
    folders: list[str | Path] = [*site, "/etc", *([] if named and Path(named).exists() else user), sys.prefix]
    return [Path(folder, name) for folder in folders] + ([Path(named)] if named else [])
