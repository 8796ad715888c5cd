import pytest
from recording import Lab


@pytest.fixture(scope="session")
def lab(cli, tautline_cc, tmp_path_factory):
    return Lab(cli, tautline_cc, tmp_path_factory.mktemp("lab"))
