# The platform that the libraries are for: the C compiler's, in build/lib, or a TARGET, in build/TARGET/lib.

# Debian has a compiler that is named after each of the first. The others are built with Zig's, under these names.
GCC_TARGETS := aarch64-linux-gnu x86_64-linux-musl x86_64-w64-mingw32
ZIG_TARGET_aarch64-apple-darwin := aarch64-macos.12.0
ZIG_TARGET_x86_64-apple-darwin := x86_64-macos.12.0
ZIG_TARGET_x86_64-unknown-freebsd := x86_64-freebsd
TARGETS := $(GCC_TARGETS) aarch64-apple-darwin x86_64-apple-darwin x86_64-unknown-freebsd

# Cargo and conda set a variable of this name for their own ends, so one from the environment does not count.
ifneq ($(origin TARGET),command line)
override TARGET :=
endif
ifneq ($(filter-out $(TARGETS),$(TARGET)),)
$(error niso has no target $(TARGET): it has $(TARGETS))
endif

OUT := build$(if $(TARGET),/$(TARGET))
LIB := $(OUT)/lib
ZIG := build/tools/zig/bin/python-zig

# A CC on the command line overrides these, as it does any variable.
ifneq ($(ZIG_TARGET_$(TARGET)),)
export CC = $(CURDIR)/$(ZIG) cc -target $(ZIG_TARGET_$(TARGET))
export AR = $(CURDIR)/$(ZIG) ar
COMPILER := $(if $(filter command,$(origin CC)),,$(ZIG))
else ifneq ($(TARGET),)
export CC = $(TARGET)-gcc
endif

$(ZIG):
	$(PYTHON) -m venv build/tools/zig
	build/tools/zig/bin/pip install --quiet --disable-pip-version-check ziglang==0.17.1

MACHINE := $(or $(TARGET),$(shell $(CC) -dumpmachine 2>/dev/null))

# SONAME is the file that a program loads, and LINK_NAME the one that -lniso finds. ORIGIN is a module's own folder, in the
# path that it searches. A module that is loaded into a program, such as Node's addon, is linked with MODULE_FLAGS.
ifneq ($(findstring mingw,$(MACHINE))$(findstring windows,$(MACHINE)),)
SYSTEM := windows
SONAME := niso.dll
LINK_NAME := libniso.dll.a
else ifneq ($(findstring apple,$(MACHINE)),)
SYSTEM := macos
SONAME := libniso.0.dylib
LINK_NAME := libniso.dylib
ORIGIN := @loader_path
MODULE_FLAGS := -Wl,-undefined,dynamic_lookup
else
SYSTEM := $(if $(findstring freebsd,$(MACHINE)),freebsd,linux)
SONAME := libniso.so.0
LINK_NAME := libniso.so
ORIGIN := $$ORIGIN
MODULE_FLAGS := -Wl,-z,nodelete
endif

# NISO_PORTABLE=1 gives Linux the back end of macOS and the BSDs. The stamp changes with it, so that the libraries are built again.
ifneq ($(NISO_PORTABLE),)
export NISO_PORTABLE
export GOFLAGS := $(filter-out -tags=niso_portable,$(GOFLAGS)) -tags=niso_portable
endif
BACK_END_STAMP := $(OUT)/obj/back-end

$(BACK_END_STAMP): always
	@mkdir -p $(@D)
	@[ "portable: $(NISO_PORTABLE)" = "$$(cat $@ 2>/dev/null)" ] || echo "portable: $(NISO_PORTABLE)" >$@

# For the wheel's back end, a line for each.
.PHONY: describe-target
describe-target: $(COMPILER)
	@printf '%s\n' 'system=$(SYSTEM)' 'machine=$(MACHINE)' 'library=$(LIB)/$(SONAME)' 'compiler=$(CC)' 'origin=$(ORIGIN)' 'module_flags=$(MODULE_FLAGS)'
