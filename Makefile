BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/plain
	$(BIN)/spacy-absa analyze corpus/sample_reviews.csv

test: .venv/full
	$(BIN)/pytest

lint: .venv/full
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/plain: setup.cfg
	python3 -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

# The tests are run against this release of torch.
.venv/full: setup.cfg
	python3 -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0 --editable ".[train,spark,dev]"
	touch $@
