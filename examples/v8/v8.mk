# The example for bare V8. Its V8 is the one in conda-forge's libnode, of which it uses nothing else. V8_PREFIX names another Node's.

V8_PREFIX ?= build/tools/node24
V8_SOURCES := $(wildcard examples/v8/*.cc)

build/bin/v8-runtime: $(V8_SOURCES) examples/v8/runtime.h $(LIB)/$(LINK_NAME) | $(V8_PREFIX)/bin/node
	@mkdir -p $(@D)
	$(CXX) -std=c++20 -fno-rtti $(WARNINGS) -Iinclude -isystem $(V8_PREFIX)/include/node $(V8_SOURCES) -o $@ \
	  $(V8_PREFIX)/lib/libnode.so.* -L$(V8_PREFIX)/lib -Wl,-rpath,$(abspath $(V8_PREFIX)/lib) $(LINK_NISO)
