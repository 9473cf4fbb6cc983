# Libraries for another platform, which go to build/TARGET/lib. Each is built with the compiler that Debian names after it.

TARGETS := aarch64-linux-gnu x86_64-linux-musl

# Cargo and conda set a variable of this name for their own ends, so one from the environment does not count.
ifneq ($(origin TARGET),command line)
override TARGET :=
endif
ifneq ($(filter-out $(TARGETS),$(TARGET)),)
$(error niso has no target $(TARGET): it has $(TARGETS))
endif

LIB := build/$(if $(TARGET),$(TARGET)/)lib
LIB_FOLDERS := build/lib $(TARGETS:%=build/%/lib)

# A CC on the command line overrides these, as it does any variable.
$(foreach target,$(TARGETS),$(eval build/$(target)/%: export CC = $(target)-gcc))

.PHONY: test-arm64

# It takes minutes of both cores, so it runs apart from the matrix. QEMU has no seccomp, with which one test denies shared memory.
test-arm64: | need-go
	@if qemu=$$(command -v qemu-aarch64); then \
	  GOARCH=arm64 CGO_ENABLED=0 NISO_TEST_EMULATOR=$$qemu $(GO) test -count=1 -timeout 30m -exec $$qemu \
	    -skip TestWithoutSharedMemoryTheSocketServes/memfd_create ./core/...; \
	else echo "skipped: qemu-aarch64 is not installed"; [ -z "$(CI)" ]; fi
