package main

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cockroachdb/errors"

	"niso/wpt/checkout"
	"niso/wpt/status"
)

// settings are the WPT_ variables, with their defaults.
type settings struct {
	project           string
	root              string
	repo              string
	cache             string
	tests             []string
	engine            string
	report            string
	jobs              int
	timeoutMultiplier float64
}

func readSettings(project string, getenv func(string) string) (settings, error) {
	s := settings{
		project: project,
		root:    getenv("WPT_ROOT"),
		repo:    cmp.Or(getenv("WPT_REPO"), checkout.Upstream),
		cache:   getenv("WPT_CACHE"),
		tests:   strings.Fields(getenv("WPT_TESTS")),
		engine:  cmp.Or(getenv("WPT_ENGINE"), status.Engine),
		report:  cmp.Or(getenv("WPT_REPORT"), filepath.Join(project, "build", "wpt", "report.json")),
	}
	var err error
	s.jobs, err = strconv.Atoi(cmp.Or(getenv("WPT_JOBS"), "2"))
	if err != nil || s.jobs < 1 {
		return s, errors.New("WPT_JOBS must be a whole number above 0")
	}
	s.timeoutMultiplier, err = strconv.ParseFloat(cmp.Or(getenv("WPT_TIMEOUT_MULTIPLIER"), "1"), 64)
	if inRange := s.timeoutMultiplier > 0 && s.timeoutMultiplier <= 1000; err != nil || !inRange {
		return s, errors.New("WPT_TIMEOUT_MULTIPLIER must be a number above 0, and at most 1000")
	}
	return s, nil
}
