# The web-platform-tests. docs/wpt.md explains the targets and their variables.

.PHONY: wpt wpt-update wpt-status wpt-host-node wpt-host-quickjs

# A variable given on make's command line reaches the harness through the environment.
# Node 26 is preferred where it can be installed, since Node 20 lacks a type that one subtest needs.
WPT_NODE = $(or $(NODE),$(shell ls $(CURDIR)/$(NODE_26) 2>/dev/null),node)
# The harness itself names an engine that it does not know.
WPT_HOST := $(filter wpt-host-node wpt-host-quickjs,wpt-host-$(or $(WPT_ENGINE),node))

wpt: $(WPT_HOST) | need-go
	@NODE=$(WPT_NODE) $(GO) run ./wpt run

wpt-update: $(WPT_HOST) | need-go
	@NODE=$(WPT_NODE) $(GO) run ./wpt update

wpt-status: | need-go
	@$(GO) run ./wpt status

wpt-host-node: $(NPM_TOOLS) js $(if $(NODE),,$(NODE_26))

wpt-host-quickjs: build/bin/wpt-quickjs build/wpt/quickjs.js

build/bin/wpt-quickjs: $(wildcard wpt/host/quickjs/*.[ch]) build/lib/libniso-quickjs.a build/lib/libniso.so
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -std=gnu11 $(QUICKJS_CFLAGS) $(filter %.c,$^) -o $@ $(LINK_QUICKJS)

build/wpt/quickjs.js: $(wildcard wpt/host/*.js wpt/host/quickjs/*.js) $(NPM_TOOLS) | need-go
	$(GO) run github.com/evanw/esbuild/cmd/esbuild wpt/host/quickjs/index.js --bundle --keep-names --log-level=warning --outfile=$@
