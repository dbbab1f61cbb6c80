PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
BIN := .venv/bin
# The tests start many processes, and each would compile the whole package without cached bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test quick lint lint-js docs gallery bench

demo: .venv/installed
	$(BIN)/boardgen build layouts/museum.yaml
	$(BIN)/boardgen build layouts/stolen-hour.yaml

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

quick: .venv/installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --quiet -m "not slow"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

lint-js: node_modules/installed
	npm run --silent lint

docs: .venv/installed-dev
	$(BIN)/python docs/make_tables.py
	$(BIN)/python docs/make_message_types.py

gallery: .venv/installed-dev
	$(BIN)/python docs/make_gallery.py
	PYTHONPATH=. $(BIN)/python docs/make_screenshots.py

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.playtest
	$(BIN)/python -m benchmarks.advice
	$(BIN)/python -m benchmarks.missions
	$(BIN)/python -m benchmarks.generate
	$(BIN)/python -m benchmarks.hard_maps
	$(BIN)/python -m benchmarks.rooms
	$(BIN)/python -m benchmarks.studio
	$(BIN)/python -m benchmarks.layout
	$(BIN)/python -m benchmarks.card_game

# --clear replaces an environment that was made with another Python version.
.venv/pyvenv.cfg: .python-version
	$(if $(shell $(PYTHON) --version 2>/dev/null),,$(error $(PYTHON) was not found; install Python $(PYTHON_VERSION), or run make PYTHON=/path/to/python))
	$(PYTHON) -m venv --clear .venv

.venv/installed: .venv/pyvenv.cfg pyproject.toml
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	touch $@

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund
	touch $@
