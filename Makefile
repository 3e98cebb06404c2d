PYTHON ?= python3
BIN := .venv/bin

.PHONY: book serve sync test test-full test-slow lint benchmarks

book: .venv/book-installed
	$(BIN)/linreg build

serve sync: .venv/book-installed
	$(BIN)/linreg $@

test: lint
	$(BIN)/linreg sync --check least_squares
	$(BIN)/pytest -n auto --dist loadgroup

test-full: test test-slow

test-slow: .venv/dev-installed
	$(BIN)/linreg sync --check
	$(BIN)/pytest -m full -n auto --dist loadgroup

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint linreg_course

benchmarks: .venv/dev-installed
	$(BIN)/python -m benchmarks

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/book-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/dev-installed: requirements-dev.txt .venv/book-installed
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@
