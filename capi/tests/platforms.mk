# The checks of other platforms. Each takes minutes of both cores, so they run apart from the matrix, which has the C suite for each.

.PHONY: test-arm64 test-windows test-portable lint-platforms

skip = { echo "skipped: $(1) is not installed"; [ -z "$(CI)" ]; }

# QEMU has no seccomp, with which one test denies shared memory.
test-arm64: | need-go
	@if qemu=$$(command -v qemu-aarch64); then \
	  GOARCH=arm64 CGO_ENABLED=0 NISO_TEST_EMULATOR=$$qemu $(GO) test -count=1 -timeout 30m -exec $$qemu \
	    -skip TestWithoutSharedMemoryTheSocketServes/memfd_create ./core/...; \
	else $(call skip,qemu-aarch64); fi

WINE_PREFIX := build/tools/wine
IN_WINE := WINEPREFIX=$(CURDIR)/$(WINE_PREFIX) WINEDEBUG=-all

# It needs neither .NET nor a browser, which Wine would offer to download.
$(WINE_PREFIX)/ready: capi/tests/testdata/process_prng.c
	@mkdir -p $(@D)
	$(IN_WINE) WINEDLLOVERRIDES=mscoree,mshtml= wine wineboot --init >$(@D)/setup.log 2>&1
	dll=$(@D)/drive_c/windows/system32/bcryptprimitives.dll && { [ -f $$dll ] || x86_64-w64-mingw32-gcc -shared $< -o $$dll; }
	$(IN_WINE) wineserver --wait
	touch $@

test-windows: | need-go
	@if command -v wine >/dev/null && command -v x86_64-w64-mingw32-gcc >/dev/null; then \
	  $(MAKE) -s $(WINE_PREFIX)/ready && $(IN_WINE) GOOS=windows CGO_ENABLED=0 $(GO) test -count=1 -timeout 30m -exec wine ./core/...; \
	else $(call skip,wine or MinGW); fi

# This builds the libraries again in place, and so does the next plain make.
test-portable:
	$(MAKE) test NISO_PORTABLE=1

# Python for Windows, to run the wheel under Wine, and a Rust that has the standard libraries of other systems.
build/tools/python-windows/python.exe:
	micromamba create -y -q -p $(CURDIR)/$(@D) --platform win-64 -c conda-forge python=3.12

build/tools/rust-cross/bin/cargo:
	micromamba create -y -q -p $(CURDIR)/build/tools/rust-cross -c conda-forge \
	  $(addsuffix =1.94.0,rust rust-std-aarch64-apple-darwin rust-std-aarch64-unknown-linux-gnu rust-std-x86_64-pc-windows-msvc)

# The linter sees only the files of one platform at a time, so on Windows it would take what only Unix uses for unused.
lint: lint-platforms
lint-platforms: $(GOLANGCI_LINT)
	$(RUN_GOLANGCI_LINT) --build-tags niso_portable ./core ./core/internal/sys
	GOOS=windows $(RUN_GOLANGCI_LINT) --disable unused ./core ./core/internal/sys
	GOOS=darwin GOARCH=arm64 $(RUN_GOLANGCI_LINT) ./core/internal/sys
	GOOS=android GOARCH=arm64 $(GO) vet ./core/...
	GOOS=ios GOARCH=arm64 CGO_ENABLED=1 $(GO) vet ./core/...
	for system in dragonfly freebsd netbsd openbsd; do GOOS=$$system GOARCH=amd64 $(GO) vet ./core/internal/sys || exit 1; done
	if command -v x86_64-w64-mingw32-gcc >/dev/null; then \
	  x86_64-w64-mingw32-gcc $(WARNINGS) -fsyntax-only -Iinclude capi/system_windows.c capi/tests/testdata/process_prng.c; \
	else $(call skip,MinGW); fi
	$(CC) $(WARNINGS) -fsyntax-only capi/system_posix.c
