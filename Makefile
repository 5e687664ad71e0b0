PYTHON ?= python3
BIN := .venv/bin
BENCH := .venv-bench/bin
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements"

.PHONY: run site test check lint docs browser bench wheel requirements

run: .venv/app-installed
	$(BIN)/streamlit run app.py --server.address localhost

# make site SERVER=https://… also links to that server from whatever needs one.
site: .venv/app-installed
	$(BIN)/python -m ui.site.build site --server "$(SERVER)"

test: lint browser
	npm test --silent
	$(BIN)/pytest -q -n 2 --dist loadfile -rfEs

check: lint
	npm test --silent
	$(BIN)/pytest -q -n 2 -m "not slow" --ignore tests/browser

lint: .venv/dev-installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

docs: .venv/dev-installed
	$(BIN)/python -m docs.generate

# make bench PARTS="graphs series" runs only those parts.
bench: .venv-bench/installed
	$(BENCH)/python -m tests.browser.chromium
	$(BENCH)/python -m benchmarks $(PARTS)

wheel: | $(BIN)/python
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

browser: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium

requirements: .venv/dev-installed
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) --group dev -c requirements.txt -o requirements-dev.txt

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev-installed: requirements-dev.txt .venv/app-installed
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

# The peers are large, and no test may come to depend on them.
.venv-bench/installed: pyproject.toml requirements.txt requirements-dev.txt
	$(PYTHON) -m venv .venv-bench
	$(BENCH)/python -m pip install --quiet "pip>=25.1"
	$(BENCH)/python -m pip install --quiet -r requirements.txt -c requirements-dev.txt --group bench
	$(BENCH)/python -m pip install --quiet --no-deps --group peers-without-dependencies
	touch $@
