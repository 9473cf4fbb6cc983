# `make` builds the libraries with Go and a C compiler alone. README.md lists the other targets.

ifneq ($(shell uname -s),Linux)
$(error niso does not support $(shell uname -s) yet: it needs Linux with glibc)
endif

GO ?= go
CFLAGS ?= -O2
WARNINGS := -Wall -Wextra -Wpedantic -Werror
SONAME := libniso.so.0
LINK_NISO := -Lbuild/lib -lniso -pthread -Wl,-rpath,'$$ORIGIN/../lib'

LIBRARY_SOURCES := go.mod include/niso.h capi/exports.map \
  $(filter-out %_test.go,$(wildcard capi/*.go capi/*.[ch] core/*.go core/*/*.go core/internal/*/*.go))
# Go's cache does not see a header outside the package, but it does see the flags. core/clone/doc.go explains the tag.
GO_BUILD := CGO_ENABLED=1 CGO_CPPFLAGS="$$CGO_CPPFLAGS -DNISO_HEADER_SUM=$$(cksum <include/niso.h | cut -d' ' -f1)" $(GO) build -trimpath -tags libniso
# Go would preempt by signal, which interrupts the host's system calls, and aborts a thread that has lost its signal stack.
GO_LDFLAGS := -X runtime.godebugDefault=asyncpreemptoff=1

.PHONY: all js runtimes demo generate test lint bench bench-update clean need-go need-npm
.DELETE_ON_ERROR:

all: build/lib/libniso.so build/lib/libniso.a

need-go:
	@command -v $(GO) >/dev/null || { echo "niso needs Go 1.26 or later to build: https://go.dev/dl" >&2; exit 1; }

need-npm:
	@command -v npm >/dev/null || { echo "niso's JS binding needs Node and npm to build: https://nodejs.org" >&2; exit 1; }

# Builds $@ in a directory of its own, so that a running program or another make never sees half of it,
# and so that Go's header of the hidden exports is left behind.
build_library = @mkdir -p build/obj $(@D) && scratch=$$(mktemp -d build/obj/XXXXXX) && trap 'rm -rf $$scratch' EXIT && \
  echo "go build $@" && $(GO_BUILD) $(1) -o $$scratch/libniso ./capi && mv $$scratch/libniso $@
# Saves a tenth of the file, and of the memory at load. glibc has it from 2.36, and the library then needs that.
PACK_RELOCATIONS = $(shell getconf GNU_LIBC_VERSION | awk -F'[ .]' '$$3 < 36 { exit 1 }' && \
  $$($(CC) -print-prog-name=ld) --help | grep -q pack-relative-relocs && echo ,-z,pack-relative-relocs)
SHARED_FLAGS = -Wl,--version-script=$(CURDIR)/capi/exports.map,-soname,$(SONAME),-z,nodelete$(PACK_RELOCATIONS)

build/lib/$(SONAME): $(LIBRARY_SOURCES) | need-go
	$(call build_library,-buildmode=c-shared -ldflags "$(GO_LDFLAGS) -extldflags '$(SHARED_FLAGS)'")

build/lib/libniso.so: build/lib/$(SONAME)
	ln -sf $(SONAME) $@

build/lib/libniso.a: $(LIBRARY_SOURCES) | need-go
	$(call build_library,-buildmode=c-archive -ldflags "$(GO_LDFLAGS)")

build/bin/%: examples/c/%.c build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -Iinclude $< -o $@ $(LINK_NISO)

demo: all build/bin/handoff
	@build/bin/handoff

generate: | need-go
	$(GO) run ./gen

# ---- The JS binding

ADDON_SOURCES := $(wildcard bindings/js/glue/*.c bindings/js/node/addon/*.c)
NODE_API = $(shell node -p "require('node-api-headers').include_dir" 2>/dev/null || echo node_modules/node-api-headers/include)

build/js/niso.node: $(ADDON_SOURCES) $(wildcard bindings/js/glue/*.h bindings/js/node/addon/*.h) build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -std=gnu11 -shared -fPIC -fvisibility=hidden -flto -Wl,-z,nodelete -DNAPI_VERSION=8 \
	  -Iinclude -Ibindings/js/glue -Ibindings/js/node/addon -isystem $(NODE_API) $(ADDON_SOURCES) -o $@.$$$$ $(LINK_NISO) -ldl && \
	  mv $@.$$$$ $@

node_modules/node-api-headers: | need-npm
	npm ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel error

js: | node_modules/node-api-headers
	@$(MAKE) --no-print-directory -s build/js/niso.node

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

$(NODE_26):
	-@if command -v micromamba >/dev/null; then micromamba create -y -q -p $(CURDIR)/build/tools/node26 -c conda-forge nodejs=26; \
	else echo "skipped: micromamba is missing, so Node 26 is not installed"; fi

runtimes: $(RUNTIMES)/bun $(NODE_26)

# The tests that drive other toolchains depend on files that Go's test cache does not see. Each
# keeps the machine busy by itself, so they take turns. The core runs twice, as the race detector rules out its tests of memory.
test: all $(if $(shell command -v npm),$(NPM_TOOLS) js runtimes)
	$(GO) test -count=1 -race ./core/...
	$(GO) test -count=1 -p 1 -timeout 30m $$($(GO) list ./... | grep -v /core/processtest)

GOLANGCI_LINT := build/tools/golangci-lint

$(GOLANGCI_LINT): | need-go
	GOBIN=$(CURDIR)/$(@D) $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2

lint: all $(NPM_TOOLS) js $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run
	CGO_CFLAGS='-Wall -Wextra -Wno-unused-parameter -Werror' $(GO) build -o /dev/null ./capi
	$(CC) $(WARNINGS) -fsyntax-only -Iinclude $(filter-out $(QUICKJS_EXAMPLES),$(wildcard examples/*/*.c))
	npx eslint --config .ci/eslint.config.js --max-warnings 0 .
	npx tsc --project bindings/js
	for file in $$(git ls-files 'capi/*.rs'); do \
	  clippy-driver --edition 2024 -D warnings --emit metadata --out-dir build/obj $$file || exit 1; done

# ---- Benchmarks

BENCH_HEADERS := $(wildcard examples/bench/*.h)

build/bin/%-niso: examples/bench/%.c $(BENCH_HEADERS) build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) -O2 -Iinclude $< -o $@ $(LINK_NISO)

build/bin/%-zeromq: examples/bench/%.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	@echo '#include <zmq.h>' | $(CC) -E - >/dev/null 2>&1 || { echo "make bench needs ZeroMQ (Debian: libzmq3-dev)" >&2; exit 1; }
	$(CC) -O2 -DZEROMQ $< -o $@ -pthread -lzmq

build/bin/load: examples/bench/load.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	$(CC) -O2 -Iinclude $< -o $@ -ldl

build/bin/floor: $(wildcard examples/bench/floor/*) $(BENCH_HEADERS) | need-go
	CGO_ENABLED=1 $(GO) build -o $@ ./examples/bench/floor

# What each group of examples/bench/compare/suite.go runs. BENCH="c node" picks groups.
with_zeromq = build/bin/$(1)-niso build/bin/$(1)-zeromq
BENCH_NEEDS_c := $(call with_zeromq,ports) $(call with_zeromq,batches) build/bin/floor
BENCH_NEEDS_processes := $(call with_zeromq,processes) js $(NODE_26)
BENCH_NEEDS_node := js $(NODE_26)
BENCH_NEEDS_bun := js $(RUNTIMES)/bun
BENCH_NEEDS_deno := $(BENCH_NEEDS_bun)
BENCH_NEEDS_growth := build/bin/growth-niso
BENCH_NEEDS_footprint := $(call with_zeromq,footprint) build/bin/paced-niso build/bin/burst-niso build/bin/load

bench: | need-go
	@NODE=$(or $(NODE),$$(ls $(NODE_26) 2>/dev/null)) $(GO) run ./examples/bench/compare run $(BENCH)

bench-update: | need-go
	@$(GO) run ./examples/bench/compare update

# Each of these adds its own steps to test, lint, bench or dist.
-include wpt/wpt.mk capi/limits/limits.mk capi/model/model.mk capi/tests/sanitized.mk capi/package/package.mk $(wildcard bindings/*/*.mk)

bench: $(foreach needs,$(filter $(addprefix BENCH_NEEDS_,$(or $(BENCH),%)),$(.VARIABLES)),$($(needs)))

clean:
	rm -rf build
