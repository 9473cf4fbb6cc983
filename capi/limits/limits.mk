# The long runs of docs/limits.md, and of every fuzz target. FUZZTIME is for each target.
.PHONY: soak soak-limits soak-fuzz
soak: soak-limits soak-fuzz

soak-limits: all
	NISO_SOAK=1 $(GO) test -count=1 -v -timeout 30m ./capi/limits

FUZZTIME ?= 1m

soak-fuzz: | need-go
	@grep -r --include='*_test.go' -o '^func Fuzz\w*' core gen | sed 's|/[^/]*:func||' | while read -r package target; do \
	  echo "$$package: $$target" && $(GO) test ./$$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s || exit 1; done
