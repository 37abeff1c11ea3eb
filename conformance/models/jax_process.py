"""A child process for reading JAX and StableHLO models, since JAX starts threads and has global settings."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from conformance.core.errors import ConformanceError, SetupError, UsageError
from conformance.models.sites import ModelSites
from conformance.targets.base import NO_TELEMETRY

_ENVIRONMENT = NO_TELEMETRY | {"JAX_PLATFORMS": "cpu"}  # the user's module may import any runtime
_LOG_TAIL = 2000


def read_in_jax_process(source: str, **request: Any) -> ModelSites:
    """Returns the sites of a `module`, or of a `function` with its `inputs` and `sizes`."""
    with tempfile.TemporaryDirectory() as folder:
        reply = Path(folder, "reply.json")  # not stdout, where the user's module may print
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__, json.dumps(request), str(reply)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | _ENVIRONMENT,
            check=False,
        )
        if not reply.exists():
            log = child.stdout[-_LOG_TAIL:].decode(errors="replace").strip()
            raise SetupError(f"the process that read {source} ended with status {child.returncode}:\n{log}")
        answer = json.loads(reply.read_bytes())
    if "error" in answer:
        raise (UsageError if answer["exit_code"] == UsageError.exit_code else SetupError)(answer["error"])
    return TypeAdapter(ModelSites).validate_python(answer)


def _read(request: dict[str, Any]) -> ModelSites:
    try:
        from conformance.models import jax_reader, stablehlo_reader
    except ImportError as error:
        raise SetupError(f"this import needs JAX ({error}). Install it: pip install jax") from None
    if "module" in request:
        return stablehlo_reader.sites_in_module(Path(request["module"]))
    return jax_reader.sites_in_named_function(request["function"], request["inputs"], request["sizes"])


def _main(request: str, reply: str) -> None:
    try:
        answer = TypeAdapter(ModelSites).dump_python(_read(json.loads(request)))
    except ConformanceError as error:
        answer = {"error": str(error), "exit_code": error.exit_code}
    Path(reply).write_text(json.dumps(answer), encoding="utf-8")


if __name__ == "__main__":
    _main(*sys.argv[1:])
