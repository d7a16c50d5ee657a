PYTHON ?= python3
BIN := .venv/bin

.PHONY: run quick test check bench messages

# `make run ARGS=--lan` passes flags on; so do `quick`, `test` and `bench`.
run: .venv/.game
	$(BIN)/eightfold $(ARGS)

quick: .venv/.tools
	$(BIN)/pytest -n 2 --quick $(ARGS)

# One more worker than a small machine has cores, since a test of a browser or a server often waits.
test: .venv/.tools
	$(BIN)/python -m tests.support.chromium
	$(BIN)/pytest -n 3 $(ARGS)

check: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.tools
	$(BIN)/python -m tests.support.chromium
	$(BIN)/python -m tests.bench $(ARGS)

# After changing a message. `make messages ADD=it` starts a new language.
messages: .venv/.game
	$(BIN)/python -m ui.language.update $(ADD)

.venv/.game: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit("Eightfold needs Python 3.11 or later: try make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

.venv/.tools: .venv/.game
	$(BIN)/pip install --quiet -r requirements.txt -e '.[dev]'
	touch $@
