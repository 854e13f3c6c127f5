PYTHON ?= python3
BIN := .venv/bin
JS := .ci/js
PAGES := bot/web/page bot/cli/demo/page

.PHONY: demo install setup run test quick playthroughs lint catalogues requirements

demo: .venv/with-demo
	$(BIN)/satti demo

install: .venv/with-postgres

setup: install
	$(BIN)/satti setup

run: install
	$(BIN)/satti run

# The tests start dozens of bots. With no bytecode kept, each would compile discord.py afresh.
unexport PYTHONDONTWRITEBYTECODE

test: .venv/with-dev
	$(BIN)/pytest -n auto --dist worksteal

# Every use case, and a whole match of each game on the simulator.
quick: .venv/with-dev
	$(BIN)/pytest -q -n 2 --dist worksteal -m "not slow" tests/app tests/playthroughs

# Records the playthroughs again, after a change of wording or rules that is meant.
playthroughs: .venv/with-dev
	$(BIN)/pytest -q tests/playthroughs --record

lint: .venv/with-dev $(JS)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS)/node_modules/.bin/biome ci --config-path $(JS) --error-on-warnings $(PAGES:=/*.js) $(PAGES:=/*.css)
	$(JS)/node_modules/.bin/tsc --project $(JS)

# For the pages: a linter, a type checker, and the accessibility rules that tests run. Needs Node.
$(JS)/node_modules: $(JS)/package.json
	npm install --silent --no-package-lock --no-audit --no-fund --prefix $(JS)
	touch $@

# Brings each translation up to date with the strings in the source.
catalogues: .venv/with-dev
	$(BIN)/pybabel -q extract --no-location --project Satti -o .venv/satti.pot bot cogs
	for po in bot/locale/*.po; do \
		$(BIN)/pybabel -q update -i .venv/satti.pot -o $$po -l $$(basename $$po .po) \
			--ignore-obsolete --ignore-pot-creation-date --no-fuzzy-matching --no-wrap; \
	done

# Pins the newest versions that pyproject.toml allows, for every platform. Needs uv.
requirements:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		--extra postgres -o requirements.txt pyproject.toml
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev -c requirements.txt -o requirements-dev.txt pyproject.toml

# .python-version is for Heroku, but pyenv obeys it too, and would then find no other Python. So
# pyenv is offered that one if it has it, then the one that it uses elsewhere, then all the rest.
ANY_PYENV = PYENV_VERSION="$$({ pyenv version-name; cd ..; pyenv version-name; pyenv versions --bare; } 2>/dev/null | paste -sd: -)"

# Each extra is installed when it is first needed, at the pinned versions.
.venv/with-%: pyproject.toml requirements-dev.txt
	@$(ANY_PYENV) $(PYTHON) -c 'import sys; sys.exit("Satti needs Python 3.11 or later; try PYTHON=python3.13" if sys.version_info < (3, 11) else 0)'
	@test -x $(BIN)/pip || $(ANY_PYENV) $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --constraint requirements-dev.txt --editable ".[$*]"
	touch $@
