# The web-platform-tests. docs/wpt.md explains the targets and their variables.

.PHONY: wpt wpt-update wpt-status

# A variable given on make's command line reaches the harness through the environment.
# Node 26 is preferred where it can be installed, since Node 20 lacks a type that one subtest needs.
WPT_NODE = $(or $(NODE),$(shell ls $(CURDIR)/$(NODE_26) 2>/dev/null),node)

wpt: $(NPM_TOOLS) js $(if $(NODE),,$(NODE_26))
	@NODE=$(WPT_NODE) $(GO) run ./wpt run

wpt-update: $(NPM_TOOLS) js $(if $(NODE),,$(NODE_26))
	@NODE=$(WPT_NODE) $(GO) run ./wpt update

wpt-status: | need-go
	@$(GO) run ./wpt status
