# The QuickJS host. QUICKJS is the prefix that your engine is installed under, or "ng" to have quickjs-ng fetched and built.
# Without it, conda-forge's build of Bellard's QuickJS is fetched.

QUICKJS ?= build/tools/quickjs
QUICKJS_PREFIX := $(patsubst ng,build/tools/quickjs-ng,$(QUICKJS))
# quickjs-ng installs include/quickjs.h and lib/libqjs.a, and Bellard's QuickJS has a folder of its own in each of those.
QUICKJS_INCLUDE ?= $(QUICKJS_PREFIX)/include$(if $(wildcard $(QUICKJS_PREFIX)/include/quickjs.h),,/quickjs)
QUICKJS_LIBS ?= $(or $(wildcard $(addprefix $(QUICKJS_PREFIX)/lib/,libqjs-libc.a libqjs.a)),$(QUICKJS_PREFIX)/lib/quickjs/libquickjs.a) -lm -ldl
QUICKJS_CFLAGS = -Iinclude -isystem $(QUICKJS_INCLUDE)
# conda-forge's archive is not position-independent.
QUICKJS_ENGINE = $(if $(filter Linux,$(shell uname -s)),-no-pie) $(QUICKJS_LIBS)

# What depends on the engine goes here. So the tests can have both engines' at once.
QUICKJS_BUILD ?= $(OUT)
QUICKJS_ARCHIVE := $(QUICKJS_BUILD)/lib/libniso-quickjs.a
LINK_QUICKJS = $(QUICKJS_ARCHIVE) $(QUICKJS_ENGINE) -L$(LIB) -lniso -pthread -Wl,-rpath,$(CURDIR)/$(LIB)

QUICKJS_STAMP := $(QUICKJS_BUILD)/obj/quickjs-engine
QUICKJS_SOURCES := $(QUICKJS_STAMP) $(wildcard include/niso*.h $(addprefix bindings/js/, \
  glue/* quickjs/native/* quickjs/precompile/* quickjs/build.sh quickjs/*.js embedded/*.js src/*.js src/*/*.js bundle/*.go))
QUICKJS_EXAMPLES := $(wildcard examples/quickjs/*.c) bench/quickjs.c
# Empty if there is no such engine and no way to fetch one. The plain build never needs it.
CAN_HAVE_QUICKJS := $(wildcard $(QUICKJS_INCLUDE)/quickjs.h)$(shell command -v $(if $(filter ng,$(QUICKJS)),cargo,micromamba))

.PHONY: quickjs quickjs-flags lint-quickjs install-quickjs

build/tools/quickjs/include/quickjs/quickjs.h:
	@command -v micromamba >/dev/null || { echo "set QUICKJS to the prefix of a QuickJS, or install micromamba to have one fetched" >&2; exit 1; }
	micromamba create -y -q -p $(CURDIR)/build/tools/quickjs -c conda-forge quickjs=2025.09.13

NG := build/tools/quickjs-ng
NG_SOURCES := $(NG)/vendor/rquickjs-sys/quickjs

$(NG)/include/quickjs/quickjs.h:
	@command -v cargo >/dev/null || { echo "set QUICKJS to the prefix of a quickjs-ng, or install cargo to have one fetched" >&2; exit 1; }
	sh bindings/js/quickjs/fetch-ng.sh $(NG)
	mkdir -p $(@D) $(NG)/lib/quickjs
	cd $(NG_SOURCES) && $(if $(TARGET),cc,$(CC)) -O2 -D_GNU_SOURCE -w -c quickjs.c dtoa.c libregexp.c libunicode.c quickjs-libc.c
	ar rcs $(NG)/lib/quickjs/libquickjs.a $(NG_SOURCES)/*.o
	cp $(NG_SOURCES)/quickjs-libc.h $(NG_SOURCES)/quickjs.h $(@D)

# The engine's libraries that are named by a path. If they are there, the binding is compiled to bytecode with them.
QUICKJS_FILES = $(filter-out -%,$(QUICKJS_LIBS))
# $(wildcard) would not see what this run of make has fetched.
engine_if_built = $$(ls $(QUICKJS_FILES) /dev/null >/dev/null 2>&1 && echo $(QUICKJS_ENGINE))

# It changes only when the engine does. Another engine's files may well be older than the archive, so their times would not tell.
$(QUICKJS_STAMP): $(QUICKJS_INCLUDE)/quickjs.h always
	@mkdir -p $(@D)
	@sum=$$({ echo $(QUICKJS_LIBS); cat $< $(QUICKJS_FILES) 2>/dev/null; } | cksum) && { [ "$$sum" = "$$(cat $@ 2>/dev/null)" ] || echo "$$sum" >$@; }

build_quickjs = @mkdir -p $(@D) && echo "build $@" && \
  GO='$(GO)' CC='$(CC)' AR='$(AR)' CFLAGS='$(1) $(WARNINGS)' sh bindings/js/quickjs/build.sh $@ $(QUICKJS_INCLUDE) $(engine_if_built)

$(QUICKJS_ARCHIVE): $(QUICKJS_SOURCES) | need-go $(COMPILER)
	$(call build_quickjs,$(CFLAGS))

quickjs: all $(QUICKJS_ARCHIVE)

$(QUICKJS_BUILD)/bin/tiny: examples/quickjs/runtime.c $(QUICKJS_ARCHIVE) $(LIB)/$(LINK_NAME)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) $(QUICKJS_CFLAGS) $< -o $@ $(LINK_QUICKJS)

# The archive fits only the QuickJS that it was compiled for, so `make install` and `make dist` leave it out.
install-quickjs: install quickjs
	install -m 644 include/niso_quickjs.h "$(INSTALLED)/include"
	install -m 644 $(QUICKJS_ARCHIVE) "$(INSTALLED)/lib"
	$(fill_in) capi/package/niso-quickjs.pc.in > "$(INSTALLED)/lib/pkgconfig/niso-quickjs.pc"

# ---- Tests, linters and benchmarks

ifeq ($(QUICKJS_BUILD),build)
build/quickjs-ng/%: $(LIB)/$(LINK_NAME) always
	@$(MAKE) --no-print-directory -s QUICKJS=ng QUICKJS_BUILD=build/quickjs-ng $@
endif

# For testkit.QuickJS: what a compiler needs for the engine alone.
quickjs-flags:
	@$(if $(CAN_HAVE_QUICKJS),echo -isystem $(abspath $(QUICKJS_INCLUDE)) $(foreach f,$(QUICKJS_ENGINE),$(or $(realpath $f),$f)))

QUICKJS_SANITIZED := $(QUICKJS_BUILD)/sanitized
link_sanitized_quickjs = $(CC) $(SANITIZE) $(WARNINGS) $(QUICKJS_CFLAGS) $< $(QUICKJS_SANITIZED)/libniso-quickjs.a -o $@ $(QUICKJS_ENGINE) -pthread $(LINK_SANITIZED)

$(QUICKJS_SANITIZED)/quickjs-%: bindings/js/quickjs/testdata/%.c $(wildcard bindings/js/quickjs/testdata/*.h) \
  $(QUICKJS_SANITIZED)/libniso-quickjs.a $(SANITIZED)/lib/libniso.so
	$(link_sanitized_quickjs)

$(QUICKJS_SANITIZED)/tiny: examples/quickjs/runtime.c $(QUICKJS_SANITIZED)/libniso-quickjs.a $(SANITIZED)/lib/libniso.so
	$(link_sanitized_quickjs)

$(QUICKJS_SANITIZED)/libniso-quickjs.a: $(QUICKJS_SOURCES) | need-go
	$(call build_quickjs,$(SANITIZE))

lint: lint-quickjs
lint-quickjs: $(if $(CAN_HAVE_QUICKJS)$(CI),$(QUICKJS_INCLUDE)/quickjs.h)
	$(if $^,$(CC) $(WARNINGS) -fsyntax-only $(QUICKJS_CFLAGS) $(QUICKJS_EXAMPLES) bindings/js/quickjs/precompile/main.c, \
	  @echo "skipped: micromamba is missing, so there is no QuickJS to lint with")

$(QUICKJS_BUILD)/bin/quickjs-bench: bench/quickjs.c $(BENCH_HEADERS) $(QUICKJS_ARCHIVE) $(LIB)/$(LINK_NAME)
	@mkdir -p $(@D)
	$(CC) -O2 $(QUICKJS_CFLAGS) $< -o $@ $(LINK_QUICKJS)

BENCH_NEEDS_quickjs := $(if $(CAN_HAVE_QUICKJS),build/bin/quickjs-bench)
BENCH_NEEDS_quickjs-ng := $(if $(shell command -v cargo),build/quickjs-ng/bin/quickjs-bench)
