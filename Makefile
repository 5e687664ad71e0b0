PYTHON ?= python3
BIN := .venv/bin
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements"

.PHONY: run test lint browser bench requirements

run: .venv/app-installed
	$(BIN)/streamlit run app.py --server.address localhost

test: lint browser
	$(BIN)/pytest -q -n 2 --dist loadfile -rfER

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: browser
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.hall
	$(BIN)/python -m benchmarks.upload
	$(BIN)/python -m benchmarks.engine

browser: .venv/dev-installed
	$(BIN)/python -m tests.browser.chromium

requirements: .venv/dev-installed
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) --group dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev-installed: requirements-dev.txt .venv/app-installed
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
