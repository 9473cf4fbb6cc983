# Installing the C library, and the packages of C and of JS.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' package.json)
C_ARCHIVE := niso-$(VERSION)-$(or $(TARGET),linux-$(shell uname -m))
INSTALLED = $(DESTDIR)$(PREFIX)

.PHONY: install dist dist-c dist-js

# The pkg-config and CMake files find the rest from their own place, so the tree can be moved.
install: all
	install -D -m 644 -t "$(INSTALLED)/include" include/niso.h include/niso.hpp
	install -D -m 644 -t "$(INSTALLED)/include/niso" include/niso/*.hpp
	install -D -m 644 -t "$(INSTALLED)/lib" $(LIB)/libniso.a
	install -m 755 $(LIB)/$(SONAME) "$(INSTALLED)/lib"
	ln -sf $(SONAME) "$(INSTALLED)/lib/libniso.so"
	install -d "$(INSTALLED)/lib/pkgconfig"
	sed 's/@VERSION@/$(VERSION)/' capi/package/niso.pc.in > "$(INSTALLED)/lib/pkgconfig/niso.pc"
	install -D -m 644 -t "$(INSTALLED)/lib/cmake/niso" capi/package/niso-config.cmake
	sed 's/@VERSION@/$(VERSION)/' capi/package/niso-config-version.cmake.in > "$(INSTALLED)/lib/cmake/niso/niso-config-version.cmake"

dist-c: all
	rm -rf build/obj/$(C_ARCHIVE)
	@$(MAKE) --no-print-directory -s install DESTDIR= PREFIX=build/obj/$(C_ARCHIVE)
	@mkdir -p build/dist
	tar -C build/obj --owner=0 --group=0 -czf build/dist/$(C_ARCHIVE).tar.gz $(C_ARCHIVE)

dist-js: js
	@mkdir -p build/dist
	npm pack --ignore-scripts --loglevel error --pack-destination build/dist

dist: dist-c $(if $(TARGET),,dist-js)
