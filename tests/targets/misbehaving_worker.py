"""A runtime that echoes its first feed, after doing whatever the job's `act` names."""

import ctypes
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from conformance.targets.workers.runtime import Runtime, Tensor

print("noise while importing")
HOARD = []


def hang(program):
    print("about to hang")
    if "pids" in program:
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        Path(program["pids"]).write_text(f"{os.getpid()} {os.getppid()} {helper.pid}\n")
    ctypes.PyDLL(None).sleep(600)  # holds the GIL, as a runtime's own loop may


def segfault(program):
    print("last words")
    ctypes.string_at(0)


def eat_memory(program):
    for _ in range(100):
        HOARD.append(b"x" * (16 << 20))
        time.sleep(0.02)


ACTS = {
    "echo": lambda program: None,
    "hang": hang,
    "segfault": segfault,
    "exit": lambda program: sys.exit(3),
    "noise": lambda program: (
        print("from Python"),
        ctypes.CDLL(None).puts(b"from C"),
        os.write(1, b"\0" * 9),
    ),
    "flood": lambda program: (os.write(2, b"x" * (20 << 20)), segfault(program)),
    "leak": lambda program: HOARD.append(b"x" * (64 << 20)),
    "eat memory": eat_memory,
    "bug": lambda program: program["no such key"],
}


class Misbehaving(Runtime):
    def describe(self):
        settings = {name: os.environ[name] for name in ("ORT_DISABLE_TELEMETRY", "OPENVINO_TELEMETRY_OPTOUT")}
        settings["core"] = resource.getrlimit(resource.RLIMIT_CORE)[0]
        return {"runtime": "fake", "versions": {"fake": "1"}, "settings": settings}

    def compile(self, program, buffers):
        self.stated_shape = program.get("stated")
        with self.stage("compile"):
            if program["act"] == "refuse":
                raise NotImplementedError(f"at {object()} in /build/123/src/kernel.cpp:45")
        return program

    def run(self, program, feeds):
        if program["act"] == "pid":
            return Tensor.from_numpy(np.array(os.getpid()))
        ACTS[program["act"]](program)
        return feeds[0]


RUNTIME = Misbehaving
