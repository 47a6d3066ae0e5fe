import pytest

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.manuscript import read_document
from pacproofs.notation.printing import plain
from pacproofs.workers.pool import Workers


@pytest.fixture
def read(tmp_path):
    """The document of a manuscript, whose other files are given by name."""

    def read(text, **files):
        for name, content in files.items():
            (tmp_path / name.replace("_", ".")).write_text(content)
        (tmp_path / "paper.tex").write_text(text)
        return read_document(tmp_path / "paper.tex")

    return read


@pytest.fixture
def claims(read):
    """Each step as `claim | hypotheses`, or as its verdict if it has no claim."""

    def shown(step):
        if step.claim is None:
            return str(step.verdict)
        where = ", ".join(map(plain, step.claim.where))
        return plain(step.claim.links) + (f" | {where}" if where else "")

    return lambda text, **files: [shown(step) for step in read(text, **files).steps]


@pytest.fixture(scope="session")
def manuscript_workers():
    with Workers(1) as workers:
        yield workers


@pytest.fixture
def results(read, manuscript_workers):
    def results(text, repair=False):
        options = Options(timeout=60, repair=repair, examples=0)
        return list(Run([read(text)], manuscript_workers, options))

    return results


@pytest.fixture
def verdicts(results):
    return lambda text: " ".join(result.verdict for result in results(text))
