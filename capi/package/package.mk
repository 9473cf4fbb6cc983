# Installing the C library and the command, and the packages of C and of JS.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' package.json)
C_ARCHIVE := niso-$(VERSION)-$(or $(TARGET),$(SYSTEM)-$(shell uname -m))
INSTALLED = $(DESTDIR)$(PREFIX)
# Windows looks for a DLL where it looks for programs.
SHARED_FOLDER := $(if $(filter windows,$(SYSTEM)),bin,lib)
# What a program that links libniso.a needs besides.
STATIC_NEEDS := -pthread$(if $(filter windows,$(SYSTEM)), -lsynchronization)
fill_in = sed -e 's/@VERSION@/$(VERSION)/' -e 's/@SYSTEM@/$(SYSTEM)/' -e 's/@SONAME@/$(SONAME)/' -e 's/@LINK_NAME@/$(LINK_NAME)/' \
  -e 's/@SHARED_FOLDER@/$(SHARED_FOLDER)/' -e 's/@STATIC_NEEDS@/$(STATIC_NEEDS)/'

.PHONY: install dist dist-c dist-js

# The pkg-config and CMake files find the rest from their own place, so the tree can be moved.
install: all
	install -d "$(INSTALLED)/bin" "$(INSTALLED)/include/niso" "$(INSTALLED)/lib/pkgconfig" "$(INSTALLED)/lib/cmake/niso"
	install -m 644 include/niso.h include/niso.hpp "$(INSTALLED)/include"
	install -m 644 include/niso/*.hpp "$(INSTALLED)/include/niso"
	install -m 644 $(LIB)/libniso.a "$(INSTALLED)/lib"
	install -m 755 $(LIB)/$(SONAME) "$(INSTALLED)/$(SHARED_FOLDER)"
	install -m 755 $(COMMAND) "$(INSTALLED)/bin"
	rm -f "$(INSTALLED)/lib/$(LINK_NAME)"
	cp -RP $(LIB)/$(LINK_NAME) "$(INSTALLED)/lib"
	$(fill_in) capi/package/niso.pc.in > "$(INSTALLED)/lib/pkgconfig/niso.pc"
	$(fill_in) capi/package/niso-config.cmake.in > "$(INSTALLED)/lib/cmake/niso/niso-config.cmake"
	$(fill_in) capi/package/niso-config-version.cmake.in > "$(INSTALLED)/lib/cmake/niso/niso-config-version.cmake"

dist-c: all
	rm -rf build/obj/$(C_ARCHIVE)
	@$(MAKE) --no-print-directory -s install DESTDIR= PREFIX=build/obj/$(C_ARCHIVE)
	@mkdir -p build/dist
	tar -C build/obj --owner=0 --group=0 -czf build/dist/$(C_ARCHIVE).tar.gz $(C_ARCHIVE)

dist-js: js
	@mkdir -p build/dist
	npm pack --ignore-scripts --loglevel error --pack-destination build/dist

dist: dist-c $(if $(TARGET),,dist-js)
