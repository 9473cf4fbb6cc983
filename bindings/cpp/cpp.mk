build/bin/send-cpp: bench/send.cpp $(wildcard include/niso/*.hpp) $(LIB)/$(LINK_NAME)
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O2 $(WARNINGS) -Iinclude $< -o $@ $(LINK_NISO)

BENCH_NEEDS_cpp := build/bin/send-cpp build/bin/send-niso
lint: build/bin/send-cpp
