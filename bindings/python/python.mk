# The Python binding. Its tests run from bindings/python/python_test.go.

PYTHON_TOOLS := build/tools/python
# The wheel, unpacked: with this on PYTHONPATH, `import niso` works.
PYTHON_SITE := build/python/site
PYTHON_SOURCES := $(wildcard $(addprefix bindings/python/,native/*.[ch] native/exporter/*.c packaging/*.py src/niso/*.py* src/niso/*/*.py))

.PHONY: python lint-python dist-python

$(PYTHON_TOOLS)/installed: bindings/python/requirements-dev.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

# The oldest and the newest Python that the wheel is tested on, each with the tools of the tests.
build/tools/python-%/installed: bindings/python/requirements-dev.txt
	rm -rf $(@D)
	micromamba create -y -q -p $(CURDIR)/$(@D) -c conda-forge python=$* pip
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check -c $< pytest gevent numpy pydantic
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
	  bindings/python/src/niso bindings/python/packaging examples/python examples/pool examples/processes examples/quickjs bench/*.py

BENCH_NEEDS_python := python $(PYTHON_TOOLS)/installed

# gRPC is only a yardstick, so the tests do not install it.
build/tools/grpc/installed: | $(PYTHON_TOOLS)/installed need-npm
	rm -rf $(@D)
	$(PYTHON_TOOLS)/bin/pip install --quiet --disable-pip-version-check --target $(@D) grpcio==1.86.1
	npm install --silent --no-save --prefix $(@D) @grpc/grpc-js@1.14.7
	touch $@

BENCH_NEEDS_calls := python js node_modules/.tools build/tools/grpc/installed $(NODE_26)
