BIN := .venv/bin
# A Docker test leaves a core idle for much of its time, so there is one worker more than there are cores.
WORKERS ?= $(shell n=$$(getconf _NPROCESSORS_ONLN); echo $$((n < 6 ? n + 1 : 6)))
PYTEST := $(BIN)/pytest --numprocesses=$(WORKERS) --dist=loadfile --no-loadscope-reorder

.PHONY: demo help test pytest lint test-quick test-slow test-long sweep test-engines docs picture bench

demo:  ## Build and accept one Halide image
	./setup-host
	$(BIN)/factory build --matrix halide --only gcc=12 --only halide=21

help:  ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

test:  ## Run all that CI runs: the linters, and the tests with and without Docker
	./setup-host tests
	$(MAKE) --jobs=2 --output-sync=target --keep-going lint pytest

pytest:
	$(PYTEST) -m 'not slow and not long and not (sweep and engine)' --durations=15

lint:  ## Run ruff, mypy and import-linter
	./setup-host tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test-quick: lint  ## Run the linters and the tests that need no Docker
	$(PYTEST) -m 'not engine'

test-slow:  ## Run the Docker tests that CI has no time for: CUDA, the examples, mirrors, registries and more
	./setup-host tests
	$(PYTEST) -m 'slow and not long'

test-long:  ## Build the other shipped cells, and those that compile from source
	./setup-host tests
	$(BIN)/pytest -m long

sweep:  ## Build every provider that needs no long compile, alone, on each Debian
	./setup-host tests
	$(BIN)/pytest -m sweep

test-engines:  ## Run the Docker tests on Docker 26.1 with each image store (needs root)
	./setup-host tests
	$(BIN)/python -m tests.on_engine trixie overlay2
	$(BIN)/python -m tests.on_engine trixie containerd

docs:  ## Regenerate the pages that are made from the components
	./setup-host tests
	$(BIN)/python -m docs.generate

picture:  ## Run the README's example for its picture (use an engine that has not built it)
	./setup-host tests
	$(BIN)/python -m docs.generate.picture

bench: export FACTORY_BASES = bootstrap
bench: export TESTCONTAINERS_RYUK_DISABLED = true
bench:  ## Measure the manual's figures (needs root, to start engines of its own)
	./setup-host tests
	$(BIN)/python -m benchmarks.matrix
	$(BIN)/python -m benchmarks.run
	$(BIN)/python -m benchmarks.cold
	$(BIN)/python -m benchmarks.stack
	$(BIN)/python -m benchmarks.wheels
	$(BIN)/python -m benchmarks.reproducible
	$(BIN)/python -m benchmarks.faults
	$(BIN)/python -m benchmarks.inputs
	$(BIN)/python -m benchmarks.diagnose
