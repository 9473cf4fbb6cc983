# The QuickJS host. QUICKJS is the prefix that your QuickJS is installed under; without it, conda-forge's is fetched.

QUICKJS ?= build/tools/quickjs
QUICKJS_INCLUDE ?= $(QUICKJS)/include/quickjs
QUICKJS_CFLAGS = -Iinclude -isystem $(QUICKJS_INCLUDE)
QUICKJS_LIBS ?= $(QUICKJS)/lib/quickjs/libquickjs.a -lm -ldl
# conda-forge's archive is not position-independent.
LINK_QUICKJS = -no-pie build/lib/libniso-quickjs.a $(QUICKJS_LIBS) $(LINK_NISO)
QUICKJS_SOURCES := $(wildcard bindings/js/glue/*.c bindings/js/quickjs/native/*.c) build/obj/quickjs/binding.c

.PHONY: quickjs

build/tools/quickjs/include/quickjs/quickjs.h:
	@command -v micromamba >/dev/null || { echo "set QUICKJS to the prefix of a QuickJS, or install micromamba to have one fetched" >&2; exit 1; }
	micromamba create -y -q -p $(CURDIR)/build/tools/quickjs -c conda-forge quickjs=2025.09.13

build/obj/quickjs/binding.c: $(wildcard $(addprefix bindings/js/,src/*.js src/*/*.js quickjs/*.js quickjs/bundle/*.go)) | need-go
	@mkdir -p $(@D)
	$(GO) run ./bindings/js/quickjs/bundle bindings/js/quickjs/index.js $@

# One object, in which only the public names are left for a program's own to clash with.
build/lib/libniso-quickjs.a: $(QUICKJS_SOURCES) $(wildcard bindings/js/glue/*.h bindings/js/quickjs/native/*.h include/niso*.h) $(QUICKJS_INCLUDE)/quickjs.h
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -std=gnu11 -fPIC -r $(QUICKJS_CFLAGS) -Ibindings/js/glue -Ibindings/js/quickjs/native $(QUICKJS_SOURCES) \
	  -o build/obj/quickjs/niso-quickjs.o
	objcopy --wildcard --keep-global-symbol='niso_quickjs_*' build/obj/quickjs/niso-quickjs.o
	rm -f $@ && $(AR) rcs $@ build/obj/quickjs/niso-quickjs.o

quickjs: all build/lib/libniso-quickjs.a

build/bin/tiny: examples/quickjs/runtime.c build/lib/libniso-quickjs.a build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) $(QUICKJS_CFLAGS) $< -o $@ $(LINK_QUICKJS)
