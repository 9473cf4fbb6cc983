# The command. It is plain Go, so it needs no C compiler, and is built for the same system as the libraries.

COMMAND := $(OUT)/bin/niso$(if $(filter windows,$(SYSTEM)),.exe)
COMMAND_TARGET := $(if $(TARGET),GOOS=$(subst macos,darwin,$(SYSTEM)) GOARCH=$(if $(filter aarch64-%,$(TARGET)),arm64,amd64))

$(COMMAND): $(LIBRARY_SOURCES) go.sum package.json $(filter-out %_test.go,$(wildcard bindings/go/*.go) $(shell find cmd -name '*.go')) | need-go
	@mkdir -p $(@D)
	@echo "go build $@"
	@$(COMMAND_TARGET) CGO_ENABLED=0 GOWORK=off $(GO) build -trimpath -buildvcs=false -ldflags '-s -X main.version=$(VERSION)' -o $@.$$$$ ./cmd/niso && \
	  mv $@.$$$$ $@

.PHONY: command
command test test-matrix install dist-c: $(COMMAND)
