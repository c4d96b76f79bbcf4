PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo serve test lint bench data models

demo: $(VENV)/.base
	$(BIN)/resume-ner tag data/sample.txt --format text
	$(BIN)/resume-ner split data/sample.txt --format text

serve: $(VENV)/.server
	$(BIN)/resume-ner serve

test: $(VENV)/.dev
	$(BIN)/python -m pytest

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.speed

data: $(VENV)/.base
	$(BIN)/python -m recipes.corpora

models: $(VENV)/.dev
	@test -d "$(RESUME_NER_DATA)" || { echo "Set RESUME_NER_DATA to the folder of corpora; see models/tagger/README.md." >&2; exit 1; }
	$(BIN)/python -m recipes.tagger "$(RESUME_NER_DATA)" models/tagger
	$(BIN)/python -m recipes.clauses "$(RESUME_NER_DATA)" models/clauses
	$(BIN)/python -m recipes.parser "$(RESUME_NER_DATA)" models/parser
	$(BIN)/python -m recipes.matcher "$(RESUME_NER_DATA)" models/matcher

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: setup.cfg constraints.txt | $(BIN)/python
	$(PIP) --editable .
	touch $@

$(VENV)/.server: setup.cfg constraints.txt | $(BIN)/python
	$(PIP) --editable ".[server,ocr]"
	touch $@ $(VENV)/.base

$(VENV)/.dev: setup.cfg constraints.txt | $(BIN)/python
	$(PIP) --editable ".[ocr,server,train,teacher,cluster,dev]"
	touch $@ $(VENV)/.base
