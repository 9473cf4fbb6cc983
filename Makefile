# `make` builds the libraries with Go and a C compiler alone. README.md lists the other targets.

GO ?= go
CFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wpedantic -Werror
PYTHON ?= python3

.DEFAULT_GOAL := all
include capi/targets.mk

LINK_NISO := -L$(LIB) -lniso -pthread $(if $(ORIGIN),-Xlinker -rpath -Xlinker '$(ORIGIN)/../lib')

LIBRARY_SOURCES := $(BACK_END_STAMP) go.mod include/niso.h capi/build.sh capi/exports.map $(wildcard capi/goruntime/*) \
  $(filter-out %_test.go,$(wildcard capi/*.go capi/*.[ch]) $(shell find core -name testdata -prune -o -name '*.go' -print -o -name '*.s' -print))

.PHONY: all js runtimes demo generate test test-matrix lint bench bench-update clean need-go need-npm always
.DELETE_ON_ERROR:

all: $(LIB)/$(LINK_NAME) $(LIB)/libniso.a

need-go:
	@command -v $(GO) >/dev/null || { echo "niso needs Go 1.26 or 1.27 to build: https://go.dev/dl" >&2; exit 1; }

need-npm:
	@command -v npm >/dev/null || { echo "niso's JS binding needs Node and npm to build: https://nodejs.org" >&2; exit 1; }

# Builds $@ in a directory of its own, so that a running program or another make never sees half of it.
# It takes the kind of library, and more flags for Go.
build_library = @mkdir -p build/obj $(@D) && scratch=$$(mktemp -d build/obj/XXXXXX) && trap 'rm -rf $$scratch' EXIT && \
  echo "go build $@" && GO='$(GO)' sh capi/build.sh $(1) $$scratch/$(@F) $(2) && mv $$scratch/* $(@D)

$(LIB)/$(SONAME): $(LIBRARY_SOURCES) | need-go $(COMPILER)
	$(call build_library,shared)

# On Windows it is the import library, which is made with the DLL.
$(LIB)/$(LINK_NAME): $(LIB)/$(SONAME)
	$(if $(filter windows,$(SYSTEM)),@touch $@,ln -sf $(SONAME) $@)

$(LIB)/libniso.a: $(LIBRARY_SOURCES) | need-go $(COMPILER)
	$(call build_library,static)

build/bin/%: examples/c/%.c $(LIB)/$(LINK_NAME)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -Iinclude $< -o $@ $(LINK_NISO)

demo: all build/bin/handoff
	@PATH="$(LIB):$$PATH" build/bin/handoff

generate: | need-go
	$(GO) run ./gen

# ---- The JS binding

ADDON_SOURCES := $(wildcard bindings/js/glue/*.c bindings/js/node/addon/*.c) build/obj/node/binding.c
NODE_API = $(shell node -p "require('node-api-headers').include_dir" 2>/dev/null || echo node_modules/node-api-headers/include)

build/obj/node/binding.c: $(wildcard $(addprefix bindings/js/,src/*.js src/*/*.js node/lib/*.js node/lib/*/*.js bundle/*.go)) | need-go
	@mkdir -p $(@D)
	CGO_ENABLED=0 $(GO) run ./bindings/js/bundle node $@

$(OUT)/js/niso.node: $(ADDON_SOURCES) $(wildcard bindings/js/glue/*.h bindings/js/node/addon/*.h) $(LIB)/$(LINK_NAME)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -std=gnu11 -shared -fPIC -fvisibility=hidden $(if $(filter linux,$(SYSTEM)),-flto=auto) $(MODULE_FLAGS) -DNAPI_VERSION=8 \
	  -Iinclude -Ibindings/js/glue -Ibindings/js/node/addon -isystem $(NODE_API) $(ADDON_SOURCES) -o $@.$$$$ $(LINK_NISO) $(if $(filter linux,$(SYSTEM)),-ldl) && \
	  mv $@.$$$$ $@

node_modules/node-api-headers: | need-npm
	npm ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel error

js: | node_modules/node-api-headers
	@$(MAKE) --no-print-directory -s $(OUT)/js/niso.node

# ---- Tests and linters

NPM_TOOLS := node_modules/.tools

$(NPM_TOOLS): package-lock.json | need-npm
	npm ci --ignore-scripts --no-audit --no-fund --loglevel error
	@touch $@

# The other runtimes that the binding is tested on. One that cannot be installed is a named skip.
RUNTIMES := build/tools/runtimes/node_modules/.bin
NODE_26 := build/tools/node26/bin/node

$(RUNTIMES)/bun:
	-npm install --prefix build/tools/runtimes --no-audit --no-fund --loglevel error bun@1.5.0 deno@2.9.6

build/tools/node%/bin/node:
	-@if command -v micromamba >/dev/null; then micromamba create -y -q -p $(CURDIR)/build/tools/node$* -c conda-forge nodejs=$*; \
	else echo "skipped: micromamba is missing, so Node $* is not installed"; fi

runtimes: $(RUNTIMES)/bun $(foreach version,22 24 26,build/tools/node$(version)/bin/node)

# The libraries that have to run on niso. They are apart from the package's own tools, which every install from git downloads.
LIBRARIES := bindings/js/test/libraries

$(LIBRARIES)/node_modules/.installed: $(LIBRARIES)/package-lock.json | need-npm
	npm ci --prefix $(LIBRARIES) --ignore-scripts --no-audit --no-fund --loglevel error
	ln -s ../../../../.. $(@D)/niso
	@touch $@

# -count=1, because the tests that drive other toolchains depend on files that Go's test cache does not see.
# Go shows a skip only with -v, so testkit.Missing also notes it in a file, which is printed at the end.
go_test = @skips=$$(mktemp) && trap 'sort $$skips; rm $$skips' EXIT && \
  echo "go test $(1)" && NISO_SKIPS=$$skips $(GO) test -count=1 -timeout 30m $(1)
# The names of the tests in the matrix. One target skips what the other runs, so no test is left out.
MATRIX := '_Matrix$$'
HAS_NPM := $(shell command -v npm)

test: all $(if $(HAS_NPM),$(NPM_TOOLS) js)
	$(call go_test,-skip $(MATRIX) ./...)

# The core, the Go package and the bridge are tested again here, under the race detector. That run cannot replace the first, as it rules out the tests of memory.
test-matrix: all $(if $(HAS_NPM),$(NPM_TOOLS) js runtimes)
	$(call go_test,-race ./core/... ./bindings/go ./cmd/niso/internal/...)
	$(call go_test,-run $(MATRIX) ./...)

GOLANGCI_LINT := build/tools/golangci-lint

$(GOLANGCI_LINT): | need-go
	GOBIN=$(CURDIR)/$(@D) $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2

# golangci-lint caches findings by content but with absolute paths, so a cache that checkouts share names the wrong files.
RUN_GOLANGCI_LINT := GOLANGCI_LINT_CACHE=$(CURDIR)/build/obj/golangci-lint $(GOLANGCI_LINT) run

lint: all $(NPM_TOOLS) js $(GOLANGCI_LINT)
	$(RUN_GOLANGCI_LINT)
	CGO_CFLAGS='-Wall -Wextra -Wno-unused-parameter -Werror' $(GO) build -o /dev/null ./capi
	$(CC) $(WARNINGS) -fsyntax-only -Iinclude $(filter-out $(QUICKJS_EXAMPLES),$(wildcard examples/*/*.c bench/*.c))
	npx eslint --config .ci/eslint.config.js --max-warnings 0 .
	npx tsc --project bindings/js
	for file in $$(git ls-files 'capi/*.rs'); do \
	  clippy-driver --edition 2024 -D warnings --emit metadata --out-dir build/obj $$file || exit 1; done

# ---- Benchmarks

BENCH_HEADERS := $(wildcard bench/*.h)

build/bin/%-niso: bench/%.c $(BENCH_HEADERS) $(LIB)/$(LINK_NAME)
	@mkdir -p $(@D)
	$(CC) -O2 -Iinclude $< -o $@ $(LINK_NISO)

build/bin/%-zeromq: bench/%.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	@echo '#include <zmq.h>' | $(CC) -E - >/dev/null 2>&1 || { echo "make bench needs ZeroMQ (Debian: libzmq3-dev)" >&2; exit 1; }
	$(CC) -O2 -DZEROMQ $< -o $@ -pthread -lzmq

build/bin/load: bench/load.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	$(CC) -O2 -Iinclude $< -o $@ -ldl

build/bin/floor: $(wildcard bench/floor/*) $(BENCH_HEADERS) | need-go
	CGO_ENABLED=1 $(GO) build -o $@ ./bench/floor

build/bin/stream-go: always | need-go
	$(GO) build -o $@ ./bench/go

build/bin/bridge-go: always | need-go
	@command -v nats-server >/dev/null || { echo "make bench needs a NATS server (Debian: nats-server)" >&2; exit 1; }
	$(GO) build -o $@ ./bench/bridge

ICEORYX_OPTIONS := --quiet --locked --manifest-path bench/iceoryx/Cargo.toml --target-dir build/iceoryx

.PHONY: iceoryx-yardstick lint-iceoryx
iceoryx-yardstick:
	@cargo build --release $(ICEORYX_OPTIONS)

lint: lint-iceoryx
lint-iceoryx:
	cargo fmt --check --manifest-path bench/iceoryx/Cargo.toml
	cargo clippy $(ICEORYX_OPTIONS) -- -D warnings

# What each group of bench/compare/suite.go runs. BENCH="c node" picks groups.
with_zeromq = build/bin/$(1)-niso build/bin/$(1)-zeromq
BENCH_NEEDS_c := $(call with_zeromq,ports) $(call with_zeromq,batches) build/bin/floor
BENCH_NEEDS_processes := $(call with_zeromq,processes) build/bin/wakes-niso build/bin/large-niso iceoryx-yardstick js $(NODE_26)
BENCH_NEEDS_groups := $(call with_zeromq,group)
BENCH_NEEDS_bridge := build/bin/bridge-go build/bin/niso
BENCH_NEEDS_node := js $(NODE_26)
BENCH_NEEDS_bun := js $(RUNTIMES)/bun
BENCH_NEEDS_deno := $(BENCH_NEEDS_bun)
BENCH_NEEDS_go := build/bin/stream-go
BENCH_NEEDS_growth := build/bin/growth-niso js $(NODE_26)
BENCH_NEEDS_footprint := $(call with_zeromq,footprint) build/bin/paced-niso build/bin/burst-niso build/bin/load

bench: | need-go
	@NODE=$(or $(NODE),$$(ls $(NODE_26) 2>/dev/null)) $(GO) run ./bench/compare run $(BENCH)

bench-update: | need-go
	@$(GO) run ./bench/compare update

# Each of these adds its own steps to test, lint, bench or dist.
-include capi/tests/platforms.mk capi/limits/limits.mk capi/model/model.mk capi/tests/sanitized.mk capi/package/package.mk cmd/niso/niso.mk $(wildcard bindings/*/*.mk examples/*/*.mk) wpt/wpt.mk

bench: $(foreach needs,$(filter $(addprefix BENCH_NEEDS_,$(or $(BENCH),%)),$(.VARIABLES)),$($(needs)))

clean:
	rm -rf build
