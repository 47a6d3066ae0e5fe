from uuid import uuid4

import pytest


@pytest.fixture(scope="session", autouse=True)
def caches(tmp_path_factory):
    """No test touches the user's own cache."""
    folder = tmp_path_factory.mktemp("caches")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def cache_home(caches, monkeypatch):
    """Nor does one see what another has cached."""
    folder = caches / uuid4().hex
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return folder
