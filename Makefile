PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest

.PHONY: run test test-lowest lint bench

run: .venv/has-app
	$(BIN)/streamlit run streamlit_app.py $(ARGS)

test: .venv/has-test
	$(BIN)/pytest $(ARGS)

# The tests that need no browser, with each dependency at the lowest version that it may have.
test-lowest: .venv/has-lowest
	$(LOWEST)/bin/pytest --ignore tests/browser $(ARGS)

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/has-lowest: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct pyproject.toml \
		--extra sklearn --output-file $(LOWEST)/versions.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraints $(LOWEST)/versions.txt \
		--editable ".[test]"
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
