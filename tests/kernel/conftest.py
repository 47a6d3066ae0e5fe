import pytest

from pacproofs.kernel.proofs import standard_precision


@pytest.fixture(autouse=True)
def precision():
    with standard_precision():
        yield
