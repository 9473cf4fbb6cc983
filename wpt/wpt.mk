# The web-platform-tests. docs/wpt.md explains the targets and their variables.

WPT_HOSTS := $(addprefix wpt-host-,node quickjs quickjs-ng sobek)
.PHONY: wpt wpt-update wpt-status $(WPT_HOSTS)

# A variable given on make's command line reaches the harness through the environment.
# Node 26 is preferred where it can be installed, since Node 20 lacks a type that one subtest needs.
WPT_NODE = $(or $(NODE),$(shell ls $(CURDIR)/$(NODE_26) 2>/dev/null),node)
# The harness itself names an engine that it does not know.
WPT_HOST := $(filter $(WPT_HOSTS),wpt-host-$(or $(WPT_ENGINE),node))

wpt: $(WPT_HOST) | need-go
	@NODE=$(WPT_NODE) $(GO) run ./wpt run

wpt-update: $(WPT_HOST) | need-go
	@NODE=$(WPT_NODE) $(GO) run ./wpt update

wpt-status: | need-go
	@$(GO) run ./wpt status

wpt-host-node: $(NPM_TOOLS) js $(if $(NODE),,$(NODE_26))

wpt-host-quickjs: build/bin/wpt-quickjs build/wpt/quickjs.js
wpt-host-quickjs-ng: build/quickjs-ng/bin/wpt-quickjs build/wpt/quickjs.js
wpt-host-sobek: build/bin/wpt-sobek build/wpt/sobek.js

$(QUICKJS_BUILD)/bin/wpt-quickjs: $(wildcard wpt/host/quickjs/*.[ch]) $(QUICKJS_ARCHIVE) $(LIB)/$(LINK_NAME)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(WARNINGS) -std=gnu11 $(QUICKJS_CFLAGS) $(filter %.c,$^) -o $@ $(LINK_QUICKJS)

build/bin/wpt-sobek: always | need-go
	CGO_ENABLED=0 $(GO) build -o $@ ./wpt/host/sobek

# The host's own JS is rewritten without what sobek cannot parse. niso's and the tests' are not.
build/wpt/sobek.js: BUNDLE_FLAGS := --supported:async-generator=false --supported:for-await=false

build/wpt/%.js: $(wildcard wpt/host/*.js wpt/host/*/*.js) $(NPM_TOOLS) | need-go
	$(GO) run github.com/evanw/esbuild/cmd/esbuild wpt/host/embedded/index.js --bundle --keep-names --log-level=warning $(BUNDLE_FLAGS) --outfile=$@
