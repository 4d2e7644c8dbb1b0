PYTHON ?= python3
BIN := .venv/bin
INSTALL := PYTHONWARNINGS=ignore $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable
COMPILE := $(BIN)/python -m compileall -q commands domain journal projections

.PHONY: demo test test-browser lint docs schema benchmarks faults lock

demo: .venv/.runs
	$(BIN)/rollbook demo
	@echo "First put rollbook on your path with: . $(BIN)/activate"

test: .venv/.develops
	$(BIN)/pytest -q -n auto

test-browser: .venv/.develops
	$(BIN)/pytest -q -m browser

lint: .venv/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

faults: .venv/.develops
	$(BIN)/pytest -q -n auto tests/faults --full

benchmarks: .venv/.develops
	$(COMPILE)
	$(BIN)/python -m benchmarks

docs: .venv/.develops
	$(BIN)/python -m tests.docs.reference

schema: .venv/.develops
	$(BIN)/python -m tests.stored.schema

lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runs: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) .
	$(COMPILE)
	touch $@

.venv/.develops: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) '.[dev]'
	$(COMPILE)
	touch $@ .venv/.runs
