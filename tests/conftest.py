from uuid import uuid4

import pytest

collect_ignore = ["stored_derivations"]


def keep_cache_in(folder, patch):
    for variable in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        patch.setenv(variable, str(folder))


@pytest.fixture(scope="session", autouse=True)
def caches(tmp_path_factory):
    """No test touches the user's own cache."""
    folder = tmp_path_factory.mktemp("caches")
    with pytest.MonkeyPatch.context() as patch:
        keep_cache_in(folder, patch)
        yield folder


@pytest.fixture(autouse=True)
def cache_home(caches, monkeypatch):
    """Nor does one see what another has cached."""
    folder = caches / uuid4().hex
    keep_cache_in(folder, monkeypatch)
    return folder
