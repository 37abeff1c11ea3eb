"""The ways in which a runtime may misbehave. misbehaving.py makes the jobs that call them."""

import ctypes
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import ml_dtypes  # noqa: F401  (so that feeds have their own dtypes)
import numpy as np

from conformance.targets.workers.runtime import Runtime

print("noise while importing")
HOARD = []


def hang(settings):
    print("about to hang")
    if "pids" in settings:
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        Path(settings["pids"]).write_text(f"{os.getpid()} {os.getppid()} {helper.pid}\n")
    ctypes.PyDLL(None).sleep(600)  # holds the GIL, as a runtime's own loop may


def segfault(settings):
    print("last words")
    ctypes.string_at(0)


def eat_memory(settings):
    for _ in range(100):
        HOARD.append(b"x" * (16 << 20))
        time.sleep(0.02)


ACTS = {
    "echo": lambda settings: None,
    "hang": hang,
    "segfault": segfault,
    "exit": lambda settings: sys.exit(3),
    "noise": lambda settings: (
        print("from Python"),
        ctypes.CDLL(None).puts(b"from C"),
        os.write(1, b"\0" * 9),
    ),
    "flood": lambda settings: (os.write(2, b"the reason\n" + b"x" * (20 << 20)), segfault(settings)),
    "leak": lambda settings: HOARD.append(b"x" * (64 << 20)),
    "eat memory": eat_memory,
    "bug": lambda settings: settings["no such key"],
}


class Misbehaving(Runtime):
    def describe(self):
        settings = {name: os.environ[name] for name in ("ORT_DISABLE_TELEMETRY", "OPENVINO_TELEMETRY_OPTOUT")}
        settings["core"] = resource.getrlimit(resource.RLIMIT_CORE)[0]
        return {"runtime": "fake", "versions": {"fake": "1"}, "settings": settings}

    def set_up(self, source):
        self.names.update(ACTS=ACTS, np=np, os=os)
