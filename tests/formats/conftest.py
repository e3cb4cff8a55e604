import pytest

from game.formats.files import read_pattern


@pytest.fixture
def notices():
    return []


@pytest.fixture
def opened(tmp_path, notices):
    """Reads text or bytes as a file whose name says nothing about its format."""

    def open_file(content, **options):
        path = tmp_path / "pattern.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pattern(str(path), notices.append, **options)

    return open_file
