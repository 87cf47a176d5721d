PYTHON ?= python3
BIN := .venv/bin
COMPILED := $(shell find src -name '*.pxd')

# The libraries are installed while the source is compiled.
MAKEFLAGS += --jobs=2

.PHONY: solve test lint bench wheels clean

solve: .venv/installed build/compiled
	@$(BIN)/huarong solve classic

# The tests start hundreds of processes, and each would compile any source that has no bytecode.
test: .venv/dev build/compiled
	@$(BIN)/python -m compileall -q src
	$(BIN)/pytest --numprocesses logical --dist worksteal $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev build/compiled
	$(BIN)/python -m bench $(ARGS)

wheels:
	.ci/wheels

clean:
	rm -rf build
	find src -name '*.so' -delete

.venv/tools:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check setuptools
	$(BIN)/pip install --quiet --disable-pip-version-check Cython $$($(BIN)/python build_backend.py)
	@touch $@

# pip would compile everything afresh each time, so that is left to the rule below.
.venv/installed: .venv/tools pyproject.toml
	HUARONG_PLAIN=1 $(BIN)/pip install --quiet --no-build-isolation --editable .
	@touch $@

.venv/dev: .venv/installed
	HUARONG_PLAIN=1 $(BIN)/pip install --quiet --no-build-isolation --editable '.[dev]'
	@touch $@

build/compiled: .venv/tools setup.py build_backend.py $(COMPILED) $(COMPILED:.pxd=.py)
	@echo 'Compiling; the first time takes about a minute.'
	$(BIN)/python setup.py --quiet build_ext --inplace
	@$(BIN)/python -m compileall -q src
	@touch $@
