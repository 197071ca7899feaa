import pytest

from campaign.cli.dispatch import dispatch


@pytest.fixture(autouse=True)
def _template(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert dispatch(["new", "mine"]) == 0
