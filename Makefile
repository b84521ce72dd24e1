PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
SOURCES := pyproject.toml constraints.txt

.PHONY: run demo test test-slow bench lint constraints

run: .venv/installed
	@$(BIN)/problembook serve $(ARGS)

demo: .venv/installed
	@$(BIN)/problembook demo $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m "not slow" $(ARGS)

test-slow: .venv/installed-test .venv/installed-test-slow
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m slow $(ARGS)

bench: .venv/installed-test
	$(BIN)/python -m benchmarks.everything $(ARGS)
	$(BIN)/python -m benchmarks.crowd

# Checking loads the settings, which must not touch a real site's data.
lint: export PROBLEMBOOK_DATA = .venv/lint-data
lint: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python manage.py makemigrations --check --dry-run
	$(BIN)/python manage.py spectacular --validate --fail-on-warn --file /dev/null

constraints:
	$(PYTHON) -m venv --clear build/constraints
	build/constraints/bin/pip install --quiet '.[test,test-slow,lint]'
	build/constraints/bin/pip list --format freeze --exclude problembook --exclude pip --exclude setuptools > constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Problembook needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/installed: $(SOURCES) | $(BIN)/python
	@echo "Installing Problembook into .venv. The first time takes a minute or two."
	@$(INSTALL) --editable .
	@touch $@

.venv/installed-%: $(SOURCES) | $(BIN)/python
	$(INSTALL) --editable '.[$*]'
	@touch $@ .venv/installed
