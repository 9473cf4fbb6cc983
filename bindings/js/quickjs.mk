# The QuickJS host. QUICKJS is the prefix that your QuickJS is installed under; without it, conda-forge's is fetched.

QUICKJS ?= build/tools/quickjs
QUICKJS_INCLUDE ?= $(QUICKJS)/include/quickjs
QUICKJS_CFLAGS = -Iinclude -isystem $(QUICKJS_INCLUDE)
QUICKJS_LIBS ?= $(QUICKJS)/lib/quickjs/libquickjs.a -lm -ldl
# conda-forge's archive is not position-independent.
LINK_QUICKJS = -no-pie build/lib/libniso-quickjs.a $(QUICKJS_LIBS) $(LINK_NISO)
QUICKJS_SOURCES := $(wildcard bindings/js/glue/*.c bindings/js/quickjs/native/*.c) build/obj/quickjs/binding.c

QUICKJS_HEADERS := $(wildcard bindings/js/glue/*.h bindings/js/quickjs/native/*.h include/niso*.h) $(QUICKJS_INCLUDE)/quickjs.h
QUICKJS_HOST_CFLAGS = $(WARNINGS) -std=gnu11 $(QUICKJS_CFLAGS) -Ibindings/js/glue -Ibindings/js/quickjs/native
QUICKJS_EXAMPLES := examples/quickjs/runtime.c examples/bench/quickjs.c
# Empty if there is no QuickJS and no way to fetch one. The plain build never needs it.
CAN_HAVE_QUICKJS := $(wildcard $(QUICKJS_INCLUDE)/quickjs.h)$(shell command -v micromamba)

.PHONY: quickjs quickjs-flags lint-quickjs install-quickjs

build/tools/quickjs/include/quickjs/quickjs.h:
	@command -v micromamba >/dev/null || { echo "set QUICKJS to the prefix of a QuickJS, or install micromamba to have one fetched" >&2; exit 1; }
	micromamba create -y -q -p $(CURDIR)/build/tools/quickjs -c conda-forge quickjs=2025.09.13

build/obj/quickjs/binding.c: $(wildcard $(addprefix bindings/js/,src/*.js src/*/*.js quickjs/*.js quickjs/bundle/*.go)) | need-go
	@mkdir -p $(@D)
	$(GO) run ./bindings/js/quickjs/bundle bindings/js/quickjs/index.js $@

# One object, in which only the public names are left for a program's own to clash with.
build/lib/libniso-quickjs.a: $(QUICKJS_SOURCES) $(QUICKJS_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(QUICKJS_HOST_CFLAGS) -fPIC -r $(QUICKJS_SOURCES) -o build/obj/quickjs/niso-quickjs.o
	objcopy --wildcard --keep-global-symbol='niso_quickjs_*' build/obj/quickjs/niso-quickjs.o
	rm -f $@ && $(AR) rcs $@ build/obj/quickjs/niso-quickjs.o

quickjs: all build/lib/libniso-quickjs.a

build/bin/tiny: examples/quickjs/runtime.c build/lib/libniso-quickjs.a build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) $(QUICKJS_CFLAGS) $< -o $@ $(LINK_QUICKJS)

# The archive fits only the QuickJS that it was compiled for, so `make install` and `make dist` leave it out.
install-quickjs: install quickjs
	install -m 644 include/niso_quickjs.h "$(INSTALLED)/include"
	install -m 644 build/lib/libniso-quickjs.a "$(INSTALLED)/lib"
	sed 's/@VERSION@/$(VERSION)/' capi/package/niso-quickjs.pc.in > "$(INSTALLED)/lib/pkgconfig/niso-quickjs.pc"

# ---- Tests, linters and benchmarks

# For testkit.QuickJS: what a compiler needs for the engine alone.
quickjs-flags:
	@$(if $(CAN_HAVE_QUICKJS),echo -isystem $(abspath $(QUICKJS_INCLUDE)) -no-pie $(foreach f,$(QUICKJS_LIBS),$(or $(realpath $f),$f)))

test: $(if $(CAN_HAVE_QUICKJS),quickjs)

$(SANITIZED)/quickjs-%: bindings/js/quickjs/testdata/%.c $(wildcard bindings/js/quickjs/testdata/*.h) $(SANITIZED)/quickjs.o $(SANITIZED)/lib/libniso.so
	$(CC) $(SANITIZE) $(WARNINGS) $(QUICKJS_CFLAGS) $< $(SANITIZED)/quickjs.o -o $@ -no-pie $(QUICKJS_LIBS) -pthread $(LINK_SANITIZED)

$(SANITIZED)/tiny: examples/quickjs/runtime.c $(SANITIZED)/quickjs.o $(SANITIZED)/lib/libniso.so
	$(CC) $(SANITIZE) $(WARNINGS) $(QUICKJS_CFLAGS) $< $(SANITIZED)/quickjs.o -o $@ -no-pie $(QUICKJS_LIBS) -pthread $(LINK_SANITIZED)

$(SANITIZED)/quickjs.o: $(QUICKJS_SOURCES) $(QUICKJS_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(QUICKJS_HOST_CFLAGS) -r -nostdlib $(QUICKJS_SOURCES) -o $@

lint: lint-quickjs
lint-quickjs: $(if $(CAN_HAVE_QUICKJS)$(CI),$(QUICKJS_INCLUDE)/quickjs.h)
	$(if $^,$(CC) $(WARNINGS) -fsyntax-only $(QUICKJS_CFLAGS) $(QUICKJS_EXAMPLES),@echo "skipped: micromamba is missing, so there is no QuickJS to lint with")

build/bin/quickjs-bench: examples/bench/quickjs.c $(BENCH_HEADERS) build/lib/libniso-quickjs.a build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) -O2 $(QUICKJS_CFLAGS) $< -o $@ $(LINK_QUICKJS)

BENCH_NEEDS_quickjs := $(if $(CAN_HAVE_QUICKJS),build/bin/quickjs-bench)
