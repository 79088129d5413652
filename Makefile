# Every target makes and fills its own virtual environment.
PYTHON ?= python3
VENV ?= .venv
FUZZ_SECONDS ?= 600

BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet
PYTEST = $(BIN)/python -m pytest -n auto --maxprocesses 4
# The other tests reach no compiled code that these do not.
COMPILED_TESTS = $(addprefix tests/,kernels search board judge cli/test_check.py cli/test_endings.py)
SANITIZED = PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1

.PHONY: demo test lint test-checked test-clang test-windows test-arm fuzz bench wheel clean

demo: $(VENV)/built
	$(BIN)/jumpbfs < examples/checkers.txt
	$(BIN)/jumpbfs < examples/knight.txt
	$(BIN)/jumpbfs map examples/maze.txt --rule knight
	$(BIN)/jumpbfs path examples/maze.txt --rule ice

test: $(VENV)/built $(VENV)/group-test
	$(PYTEST) $(ARGS)

lint: $(VENV)/built $(VENV)/group-test $(VENV)/group-lint
	$(BIN)/python -m ruff check .
	PATH="$(BIN):$$PATH" cython-lint $$(find jumpbfs_ext -name "*.p[xy][dix]")
	$(BIN)/python -m mypy --strict src
	$(BIN)/python -m mypy --strict tests/package/typing_sample.py
	$(BIN)/python -m mypy.stubtest jumpbfs._native

# Python itself is not instrumented, so the sanitizer's runtime has to be loaded first.
test-checked: $(VENV)/built $(VENV)/group-test
	CC=gcc JUMPBFS_BUILD=checked $(PIP) --no-deps --upgrade --target build/site-checked .
	export PYTHONPATH="$(CURDIR)/build/site-checked" $(SANITIZED) \
		LD_PRELOAD="$$(gcc -print-file-name=libasan.so) $$(gcc -print-file-name=libstdc++.so)" && \
	$(BIN)/python -c 'from jumpbfs import _native; assert "site-checked" in _native.__file__' && \
	$(PYTEST) --capture=sys -k "not pure" $(or $(ARGS),$(COMPILED_TESTS))

# Each fetches what it needs, builds for that system, and runs the tests there.
test-clang:
	PYTHON=$(PYTHON) bash .ci/systems/clang.sh $(ARGS)

test-windows:
	PYTHON=$(PYTHON) bash .ci/systems/windows.sh $(ARGS)

# QEMU is slow, and only compiled code can tell one processor from another.
test-arm:
	PYTHON=$(PYTHON) bash .ci/systems/arm.sh $(or $(ARGS),-k "not pure" $(COMPILED_TESTS))

# Needs Clang. Both sanitizer builds share one folder of objects, so it is emptied on both sides.
fuzz: $(VENV)/built $(VENV)/group-fuzz
	rm -rf build/checked
	CC=clang CFLAGS=-fsanitize=fuzzer-no-link JUMPBFS_BUILD=checked \
		$(PIP) --no-deps --upgrade --target build/site-fuzz .
	rm -rf build/checked
	PYTHONPATH=build/site-fuzz $(SANITIZED) \
		LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
		$(BIN)/python tests/support/fuzz_scanner.py build/corpus -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=build/

bench: $(VENV)/built $(VENV)/group-bench
	$(BIN)/python -m bench $(ARGS)

# The wheel is built from the sdist, so a source that the sdist lacks fails here.
wheel: $(VENV)/group-wheel
	rm -rf dist build/unrepaired
	JUMPBFS_BUILD=required $(BIN)/python -m build --outdir build/unrepaired
	PATH="$(BIN):$$PATH" auditwheel repair --wheel-dir dist build/unrepaired/*.whl
	mv build/unrepaired/*.tar.gz dist

clean:
	rm -rf $(VENV) build dist src/*.egg-info src/jumpbfs/*.so

$(VENV)/made:
	$(PYTHON) -m venv $(VENV)
	$(PIP) "pip>=25.1"
	@touch $@

$(VENV)/built: $(VENV)/made setup.py pyproject.toml $(shell find jumpbfs_ext -type f)
	JUMPBFS_BUILD=required $(PIP) --editable .
	@touch $@

$(VENV)/group-%: $(VENV)/made pyproject.toml
	$(PIP) --group $*
	@touch $@
