# The web-platform-tests. docs/wpt.md explains the targets and their variables.

.PHONY: wpt wpt-update wpt-status

# A variable given on make's command line reaches the harness through the environment.
wpt: $(NPM_TOOLS) js
	@$(GO) run ./wpt run

wpt-update: $(NPM_TOOLS) js
	@$(GO) run ./wpt update

wpt-status: | need-go
	@$(GO) run ./wpt status
