# Needs only make and Python 3.11 or later. Another Python: make PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test slow bench example

run: .venv/installed
	$(BIN)/balance run scenarios/venus.yaml

test: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --maxprocesses 4

slow: .venv/installed-dev
	$(BIN)/pytest -m slow

# Some groups alone: make bench ONLY="venus pig"
bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ONLY)

example: .venv/installed
	$(BIN)/balance run scenarios/venus.yaml
	$(BIN)/balance run scenarios/cards/duel.yaml
	cp reports/venus.html reports/example.html
	cp reports/duel.html reports/example-cards.html

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("balance needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

# Each of these files marks an installation, which is repeated when pyproject.toml changes.
.venv/installed-dev: EXTRAS := [dev]
.venv/installed-bench: EXTRAS := [dev,bench]
.venv/installed .venv/installed-dev .venv/installed-bench: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable '.$(EXTRAS)'
	@touch $@
