import pytest
from projects import Project
from recording import Lab


@pytest.fixture(scope="session")
def lab(cli, tautline_cc, tmp_path_factory):
    return Lab(cli, tautline_cc, tmp_path_factory.mktemp("lab"))


@pytest.fixture
def project(cli, tmp_path):
    return Project(cli, tmp_path / "p")
