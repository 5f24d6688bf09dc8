PORT ?= 8000
PYTHON ?= python3
# Django 6 needs Python 3.12 or later.
NEW_PYTHON ?= $(PYTHON)
BIN := .venv/bin
DJANGO6 := .venv/django6
SPREAD := --numprocesses 3 --dist worksteal
QUICK := not slow and not heavy
NOT_ON_DJANGO6 := tests/bots tests/rules tests/release
ONLY_ON_SQLITE := tests/config/test_sqlite.py tests/hosting/test_own_backups.py tests/site/test_page_costs.py
# The tests start many short processes, and each would compile the whole site again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all test-slow test-heavy test-postgres test-django6 lint translations lock

run: .venv/run.installed
	$(BIN)/tapete serve --port $(PORT)

# For every commit. pyproject.toml explains the markers.
test: .venv/dev.installed
	$(BIN)/pytest $(SPREAD) -m "$(QUICK)" $(ARGS)

test-all: test test-slow test-heavy test-postgres

test-slow: .venv/dev.installed
	$(BIN)/pytest $(SPREAD) -m "slow and not heavy" $(ARGS)

test-heavy: .venv/dev.installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m heavy $(ARGS)

test-postgres: .venv/dev.installed
	.ci/with-postgres $(BIN)/pytest $(SPREAD) -m "postgres and not heavy" $(ARGS)

# One more pass covers both Django 6 and PostgreSQL. It gives way to other work, so that CI can run
# it while the heavy tests wait on their clocks. Past releases run only on Django 5.2.
test-django6: $(DJANGO6)/installed .venv/dev.installed
	nice -n 5 .ci/with-postgres $(DJANGO6)/bin/pytest $(SPREAD) $(NOT_ON_DJANGO6:%=--ignore %) \
		-m "not heavy and (postgres or not (slow or sweep or journey))" $(ARGS)
	$(DJANGO6)/bin/pytest $(ONLY_ON_SQLITE)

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

.venv/train.installed: requirements/train.txt .venv/dev.installed
	$(BIN)/python -m pip install --quiet --no-compile --requirement $<
	touch $@

$(DJANGO6)/installed: requirements/dev.txt requirements/django6.txt | $(BIN)/python
	$(NEW_PYTHON) -m venv $(DJANGO6)
	$(DJANGO6)/bin/python -m pip install --quiet --no-compile --requirement requirements/dev.txt
	$(DJANGO6)/bin/python -m pip install --quiet --no-compile --requirement requirements/django6.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
