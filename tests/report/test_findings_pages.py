import subprocess
import sys
from pathlib import Path

import pytest

PAGES = Path(__file__).parents[2] / "docs" / "findings"


@pytest.mark.parametrize("name", ["eisenberg1992", "long1995"])
def test_the_page_is_what_the_audit_finds_today(name, tmp_path):
    fresh = tmp_path / "findings.md"
    command = [sys.executable, "-m", "pacproofs", "audit", name, "--markdown", fresh]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    kept = (PAGES / f"{name}.md").read_text(encoding="utf-8")
    assert kept == fresh.read_text(encoding="utf-8"), "`make findings` writes the pages again"
