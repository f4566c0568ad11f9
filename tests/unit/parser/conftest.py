import pytest

from citeloom_parser.readers import read_file


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads bytes as an uploaded file, which is stored under a name that says nothing of its type."""
    path = tmp_path_factory.mktemp("reading") / "upload"

    def read_bytes(data, filename="paper.pdf", max_pages=100):
        path.write_bytes(data)
        return read_file(path, filename, max_pages=max_pages)

    return read_bytes
