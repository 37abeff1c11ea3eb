"""How long the shortest commands take.

python benchmarks/startup.py
"""

import tempfile

from measuring import CONFORMANCE, measure, summary

from conformance.specs import bundled_suite, load_cases

ROUNDS = 5


def main(folder: str) -> None:
    case = load_cases([bundled_suite()], "smoke")[0].id
    commands = {"--help": ["--help"], "list": ["list"]} | {
        f"one case on {target}": ["run", "--case", case, "--target", target, "--out", folder]
        for target in ("jax", "onnxruntime", "openvino")
    }
    for name, args in commands.items():
        print(f"{name}: {summary([measure([*CONFORMANCE, *args]) for _ in range(ROUNDS)])}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
