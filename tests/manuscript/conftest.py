import pytest

from pacproofs.audit.engine import Run
from pacproofs.audit.options import Options
from pacproofs.documents.surroundings import Origin
from pacproofs.kernel.propositions import COMPARISONS, as_relation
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
    """Each step as `claim | conditions`, or as its verdict if it has no claim.

    The conditions are those that the text or a comment gives, in the order of the alphabet. An
    unsure one has a question mark.
    """

    def shown(step):
        if step.claim is None:
            return str(step.verdict)
        given = [
            plain(as_relation(each.proposition)) + "?" * (not each.origin.is_certain)
            for each in step.surroundings.conditions
            if each.origin in (Origin.DECLARED, Origin.STATED, Origin.PARTLY_READ)
            and each.proposition.op in COMPARISONS
        ]
        return plain(step.claim.links) + (f" | {', '.join(sorted(given))}" if given else "")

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
