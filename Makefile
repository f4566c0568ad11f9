VENV := .venv
BIN := $(VENV)/bin
PYTHON_VERSIONS := >=3.11,<3.14
UV := $(shell command -v uv 2>/dev/null || echo $(CURDIR)/.tools/bin/uv)
# One for each lane of tests/support/scheduling.py that the tests have.
TEST_PROCESSES := 2
PYTEST = UV="$(UV)" $(BIN)/pytest --numprocesses $(TEST_PROCESSES) --dist loadgroup --no-loadscope-reorder
TESTS := tests/unit tests/integration
COMPILE := --compile-bytecode

.PHONY: run install test test-system test-all lint format docs client web test-install test-llm test-web test-k8s chaos bench lock

run: install ## Start everything; the sample library is loaded on the first start
	@exec $(BIN)/citeloom serve --seed examples/papers $(ARGS)

install: $(VENV)/.installed

# The tests on the stores take longest, so linting runs beside them and gives way.
test: install ## Lint, type-check, and run the unit and integration tests
	@nice $(MAKE) --no-print-directory --old-file=install lint & linting=$$!; \
	$(PYTEST) $(TESTS) $(ARGS); tested=$$?; \
	wait $$linting || { echo "Linting failed. Its output is above, and \`make lint\` repeats it."; exit 1; }; \
	exit $$tested

test-system: install ## Run the tests that start processes of their own: faults, the launcher, installs, the browser, Prometheus
	$(PYTEST) tests/system $(ARGS)

# In one run the system tests find Neo4j's plans made, and wait for their processes while other tests work.
test-all: TESTS := tests
test-all: TEST_PROCESSES := 3
test-all: test ## Do `make test` and `make test-system` at once

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/client.py check
	$(BIN)/python scripts/web.py check

format: install
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: install ## Write build/cypher.md, a reference, from the query files
	$(BIN)/python scripts/write_cypher_docs.py

client: install ## Write the Python client's types and its synchronous half, which are committed
	$(BIN)/python scripts/client.py build

web: install ## Write the web app's API types and its build, which are committed
	$(BIN)/python scripts/web.py build

test-install: install ## Install a wheel and the git URL elsewhere, and serve from each
	UV="$(UV)" $(BIN)/pytest --installed tests/system/launcher/test_restart.py tests/system/launcher/test_running_server.py

test-llm: install ## Run the model protocol against a real Ollama, which is fetched with a small model
	$(BIN)/pytest tests/system/llm/check_ollama.py $(ARGS)

test-web: install ## Drive the web app in Chromium, on real stores
	$(BIN)/pytest tests/system/web $(ARGS)

test-k8s: install ## Apply the manifests to a real Kubernetes API server, which is fetched
	$(BIN)/pytest tests/system/deploy/check_api_server.py $(ARGS)

chaos: install ## Put the services and stores through 200 seeded faults
	$(BIN)/pytest tests/system/chaos --faults 200 $(ARGS)

bench: install ## Measure how speed and memory change with size. It takes hours, and wants a quiet machine. PDFS=folder gives it real papers
	@status=0; for name in "indexing_cost $(PDFS)" library_scale memory_scale extractor_scaling event_streams; do $(BIN)/python -m benchmarks.$$name || status=1; done; exit $$status

lock: ## Pin pyproject.toml's dependencies again
	@scripts/ensure-uv.sh "$(UV)"
	"$(UV)" pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev -o requirements.lock

# Compiled bytecode makes every start about a third faster.
$(VENV)/.installed: pyproject.toml requirements.lock
	@scripts/ensure-uv.sh "$(UV)"
	@test -x $(BIN)/python || "$(UV)" venv --quiet --no-project --python "$(PYTHON_VERSIONS)" $(VENV)
	@echo "Installing Citeloom's Python packages into $(VENV)"
	@"$(UV)" pip install --quiet --python $(VENV) $(COMPILE) -r requirements.lock -e .
	@$(BIN)/python -m compileall -q cli launcher libs services tools
	@touch $@
