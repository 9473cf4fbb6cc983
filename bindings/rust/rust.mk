# The crate. Cargo's output goes to build/rust, as bindings/rust/.cargo/config.toml says.

.PHONY: lint-rust dist-rust rust-bench-program
lint: lint-rust
dist: $(if $(TARGET),,dist-rust)

# Links the library that make has built, where a user's cargo would build its own.
CARGO_HERE := cd bindings/rust && NISO_LIB_DIR=$(CURDIR)/build/lib cargo
CRATE_STAGE := build/rust/crate

lint-rust: all
	$(CARGO_HERE) fmt --check
	$(CARGO_HERE) clippy --quiet --locked --all-targets --all-features -- -D warnings

# The crate file carries the library's sources, and builds them as a checkout does.
dist-rust:
	rm -rf $(CRATE_STAGE)
	mkdir -p $(CRATE_STAGE)/library build/dist
	cd bindings/rust && cp -R Cargo.toml Cargo.lock build.rs src examples $(CURDIR)/$(CRATE_STAGE)
	cp docs/rust.md $(CRATE_STAGE)/README.md
	sed -i '/^\[\[\(example\|test\)\]\]/,/^$$/d' $(CRATE_STAGE)/Cargo.toml
	find go.mod go.sum capi core include/niso.h include/niso_quickjs.h $(addprefix bindings/js/,bundle embedded glue quickjs src) \
	  \( -name package -o -name tests -o -name testdata -o -name '*_test.go' \) -prune \
	  -o -type f -exec cp --parents -t $(CRATE_STAGE)/library {} +
	cd $(CRATE_STAGE) && cargo package --quiet --no-verify --no-metadata --allow-dirty --target-dir target
	cp $(CRATE_STAGE)/target/package/niso-*.crate build/dist/

BENCH_NEEDS_rust := rust-bench-program build/bin/send-niso
rust-bench-program: all
	@$(CARGO_HERE) build --quiet --locked --release --example send
