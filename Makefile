# Each target sets up the virtual environment first, if it has to.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
FINDINGS := eisenberg1992 long1995

.PHONY: audit test lint findings race timings clean

audit: $(VENV)/.installed
	@$(BIN)/pacproofs audit

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

findings: $(VENV)/.installed
	for name in $(FINDINGS); do \
		$(BIN)/pacproofs audit $$name --markdown docs/findings/$$name.md || exit; \
	done

race: $(VENV)/.peers
	$(BIN)/python -m benchmarks.race

timings: $(VENV)/.installed
	$(BIN)/python -m benchmarks.timings

clean:
	rm -rf .venv .hypothesis .*_cache build dist

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.dev $(VENV)/.peers: $(VENV)/.%: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch $@
