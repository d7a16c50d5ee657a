PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run quick test servers check bench messages

# `make run ARGS=--lan` passes flags on; so do `quick`, `test` and `bench`.
run: $(VENV)/.game
	$(BIN)/eightfold $(ARGS)

quick: $(VENV)/.tools
	$(BIN)/pytest -n 2 --quick $(ARGS)

# One more worker than a small machine has cores, since a test of a browser or a server often waits.
test: $(VENV)/.tools
	$(BIN)/python -m tests.support.chromium
	$(BIN)/pytest -n 3 $(ARGS)

servers: $(VENV)/.tools
	$(BIN)/pytest -n 3 tests/server tests/*/server $(ARGS)

check: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.tools
	$(BIN)/python -m tests.support.chromium
	$(BIN)/python -m tests.bench $(ARGS)

# After changing a message. `make messages ADD=it` starts a new language.
messages: $(VENV)/.game
	$(BIN)/python -m ui.language.update $(ADD)

$(VENV)/.game: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Eightfold needs Python 3.11 or later: try make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

$(VENV)/.tools: $(VENV)/.game
	$(BIN)/pip install --quiet -r requirements.txt -e '.[dev]'
	touch $@
