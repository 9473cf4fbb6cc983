.PHONY: bench-cpp

build/bin/send-cpp: examples/bench/send.cpp $(wildcard include/niso/*.hpp) build/lib/libniso.so
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O2 $(WARNINGS) -Iinclude $< -o $@ $(LINK_NISO)

bench-cpp: build/bin/send-cpp build/bin/send-niso
	@$(COMPARE) 'C++, nanoseconds per raw send' C++=build/bin/send-cpp C=build/bin/send-niso

bench: bench-cpp
lint: build/bin/send-cpp
