# The library, the addon and the Python extension with every checker on. The tests of each part ask for them.

SANITIZED := build/sanitized
SANITIZE := -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED_MODULE = $(CC) -O1 $(SANITIZE) -std=gnu11 -shared -fPIC -fvisibility=hidden -pthread -Iinclude -Wl,-z,nodelete
LINK_SANITIZED := -L$(SANITIZED)/lib -lniso -Wl,-rpath,$(CURDIR)/$(SANITIZED)/lib

.PHONY: sanitized-js sanitized-python

# With -asan, what Go reads and writes of the host's memory is checked too. It implies checkptr, which
# refuses the addresses that the wrapper passes as integers. With clobberfree the collector overwrites what it frees,
# so a dangling loan shows.
$(SANITIZED)/lib/$(SONAME): export GOEXPERIMENT := cgocheck2
$(SANITIZED)/lib/$(SONAME): export NISO_GODEBUG := clobberfree=1
$(SANITIZED)/lib/$(SONAME): export CGO_CFLAGS := $(SANITIZE)
$(SANITIZED)/lib/$(SONAME): export CGO_LDFLAGS := $(SANITIZE)
$(SANITIZED)/lib/$(SONAME): $(LIBRARY_SOURCES) | need-go
	$(call build_library,shared,-asan -gcflags all=-d=checkptr=0)

$(SANITIZED)/lib/libniso.so: $(SANITIZED)/lib/$(SONAME)
	ln -sf $(SONAME) $@

$(SANITIZED)/build/js/niso.node: $(ADDON_SOURCES) $(wildcard bindings/js/glue/*.h bindings/js/node/addon/*.h) $(SANITIZED)/lib/libniso.so
	@mkdir -p $(@D)
	$(SANITIZED_MODULE) -DNAPI_VERSION=8 -Ibindings/js/glue -Ibindings/js/node/addon -isystem $(NODE_API) $(ADDON_SOURCES) -o $@ $(LINK_SANITIZED) -ldl

# The binding finds its addon by a relative path, so a copy of it finds this one.
sanitized-js: $(SANITIZED)/build/js/niso.node
	rm -rf $(SANITIZED)/bindings
	tar -c --exclude libraries package.json bindings/js | tar -x -C $(SANITIZED)

SANITIZED_EXTENSION = $(SANITIZED_MODULE) -isystem $$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))') $(filter %.c,$^) -o $@

$(SANITIZED)/_native.abi3.so: $(wildcard bindings/python/native/*.[ch]) $(SANITIZED)/lib/libniso.so
	$(SANITIZED_EXTENSION) $(LINK_SANITIZED)

$(SANITIZED)/_exporter.abi3.so: $(wildcard bindings/python/native/exporter/*.c bindings/python/native/*.h) | $(SANITIZED)/lib/libniso.so
	$(SANITIZED_EXTENSION)

sanitized-python: $(SANITIZED)/_native.abi3.so $(SANITIZED)/_exporter.abi3.so
	rm -rf $(SANITIZED)/site
	cp -R bindings/python/src $(SANITIZED)/site
	cp $^ $(SANITIZED)/lib/$(SONAME) $(SANITIZED)/site/niso
