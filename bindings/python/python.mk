# The Python binding. Its tests run from bindings/python/python_test.go.

PYTHON_TOOLS := build/tools/python
# The wheel, unpacked: with this on PYTHONPATH, `import niso` works.
PYTHON_SITE := build/python/site
PYTHON_SOURCES := $(wildcard $(addprefix bindings/python/,native/*.[ch] native/exporter/*.c packaging/*.py src/niso/*.py* src/niso/raw/*.py))

.PHONY: python lint-python dist-python

$(PYTHON_TOOLS)/installed: bindings/python/requirements-dev.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

# The oldest and the newest Python that the wheel is tested on, each with the tools of the tests.
build/tools/python-%/installed: bindings/python/requirements-dev.txt
	rm -rf $(@D)
	micromamba create -y -q -p $(CURDIR)/$(@D) -c conda-forge python=$* pip
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -c $< pytest gevent numpy
	touch $@

build/python/built: $(PYTHON_SOURCES) build/lib/$(SONAME)
	rm -rf $(@D)
	CFLAGS='$(CFLAGS) -Werror' $(PYTHON) bindings/python/packaging/backend.py $(@D)
	$(PYTHON) -m zipfile --extract $(@D)/niso-*.whl $(PYTHON_SITE)
	touch $@

python: build/python/built

dist: $(if $(TARGET),,dist-python)
dist-python: python
	@mkdir -p build/dist
	rm -f build/dist/niso-*.whl
	cp build/python/niso-*.whl build/dist/

lint: lint-python
lint-python: $(PYTHON_TOOLS)/installed
	$(PYTHON_TOOLS)/bin/ruff check --no-cache
	$(PYTHON_TOOLS)/bin/mypy --config-file bindings/python/pyproject.toml --cache-dir build/obj/mypy \
	  bindings/python/src/niso bindings/python/packaging examples/python examples/processes examples/quickjs bench/*.py

BENCH_NEEDS_python := python $(PYTHON_TOOLS)/installed
