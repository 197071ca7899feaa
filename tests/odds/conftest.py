import pytest

from campaign import odds

LEFTOVERS = """1d6,2-1,3-1
-2,DB2,DE
-1,EX,DB2
0,AB2,EX
1,DE,DE
2,DB2,DE
3,DB2,DB2
4,EX,DB2
5,AB2,EX
6,AE,EX
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def article(saved):
    """Two columns of the table in "The Leftovers"."""
    return odds.table(saved(LEFTOVERS))
