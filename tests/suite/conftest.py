import pytest

from conformance.specs import bundled_suite, general_specs, load_cases


@pytest.fixture(scope="session")
def standard():
    return load_cases(general_specs(bundled_suite()), "standard")


@pytest.fixture(scope="session")
def full():
    return load_cases([bundled_suite()], "full")
