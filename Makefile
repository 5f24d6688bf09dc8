PORT ?= 8000
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses 3 --dist worksteal

.PHONY: run test test-all lint translations lock

run: .venv/run.installed
	$(BIN)/tapete serve --port $(PORT)

# For every commit. tests/conftest.py says which tests are slow.
test: .venv/dev.installed
	$(PYTEST) -m "not slow and not heavy" $(ARGS)

# The heavy tests go last and apart: on a crowded machine the drill's players would miss turns.
test-all: test
	$(PYTEST) -m "slow and not heavy"
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m heavy

lint: .venv/dev.installed node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx tsc
	npx tsc --project tsconfig.worker.json
	$(BIN)/tapete makemigrations --check --dry-run --settings tests.settings

# Needs gettext. Run it after changing any text, and again after translating it.
translations: .venv/run.installed
	$(BIN)/tapete translations

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile $(LOCK_FLAGS) pyproject.toml --group dev -o requirements/dev.txt
	uv pip compile $(LOCK_FLAGS) pyproject.toml -c requirements/dev.txt -o requirements/run.txt
LOCK_FLAGS := --quiet --universal --python-version 3.11 --no-header --no-annotate

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
