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
  $(filter-out %_test.go,$(wildcard capi/*.go capi/*.[ch] core/*.go core/internal/*/*.go))
GO_BUILD := CGO_ENABLED=1 $(GO) build -trimpath

.PHONY: all demo generate test lint bench clean need-go
.DELETE_ON_ERROR:

all: build/lib/libniso.so build/lib/libniso.a

need-go:
	@command -v $(GO) >/dev/null || { echo "niso needs Go 1.26 or later to build: https://go.dev/dl" >&2; exit 1; }

# Go also writes a header of the hidden exports, which stays behind in build/obj.
build/lib/$(SONAME): $(LIBRARY_SOURCES) | need-go
	@mkdir -p build/obj build/lib
	$(GO_BUILD) -buildmode=c-shared -o build/obj/shared.so \
	  -ldflags "-extldflags '-Wl,--version-script=$(CURDIR)/capi/exports.map,-soname,$(SONAME),-z,nodelete'" ./capi
	cp --remove-destination build/obj/shared.so $@

build/lib/libniso.so: build/lib/$(SONAME)
	ln -sf $(SONAME) $@

build/lib/libniso.a: $(LIBRARY_SOURCES) | need-go
	@mkdir -p build/obj build/lib
	$(GO_BUILD) -buildmode=c-archive -o build/obj/static.a ./capi
	cp build/obj/static.a $@

build/bin/%: examples/c/%.c build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -Iinclude $< -o $@ $(LINK_NISO)

demo: all build/bin/handoff
	@build/bin/handoff

generate: | need-go
	$(GO) run ./gen

clean:
	rm -rf build
