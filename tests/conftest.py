import os

os.environ.update(ORT_DISABLE_TELEMETRY="1", OPENVINO_TELEMETRY_OPTOUT="1", CI="true")

pytest_plugins = ["pytester"]
collect_ignore_glob = ["*.yaml", "*.yml", "*.json"]  # specs here are the tests' material
