package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/cockroachdb/errors"

	"niso/wpt/runner"
	"niso/wpt/scope"
)

// A display prints a run's progress and outcome.
type display struct {
	out        io.Writer
	total      int
	done       int
	unexpected []string
}

func (d *display) printf(format string, args ...any) { _, _ = fmt.Fprintf(d.out, format, args...) }

func (d *display) result(file scope.File, result runner.Result, surprises []string) {
	d.done++
	outOf, note := file.InScope, ""
	if file.Group == "" {
		outOf = len(result.Subtests)
	}
	if len(file.Excluded) > 0 {
		note = fmt.Sprintf(" (%d excluded)", len(file.Excluded))
	}
	d.printf("[%3d/%d] %-7s %3d/%-3d %s%s\n", d.done, d.total, result.Status, scope.Passed(file, result), outOf, result.Test, note)
	if len(surprises) == 0 {
		return
	}
	d.unexpected = append(d.unexpected, result.Test)
	if result.Output != "" && result.Status != runner.Crash { // a crash's message has the output
		surprises = append(surprises, "the page printed:\n"+result.Output)
	}
	for _, surprise := range surprises {
		d.printf("    %s\n", strings.ReplaceAll(surprise, "\n", "\n        "))
	}
}

func (d *display) totals(groups scope.Groups) {
	const row = "%-13s %15s %9v %6v %9s\n"
	d.printf("\n"+row, "group", "passed/in scope", "excluded", "total", "Chromium")
	for _, g := range groups.WithSum() {
		chromium := strconv.Itoa(g.Chromium)
		if g.Chromium == 0 {
			chromium = "-"
		}
		d.printf(row, g.Name, fmt.Sprintf("%d/%d", g.Passed, g.InScope), g.Excluded, g.Total, chromium)
	}
}

func (d *display) verdict() error {
	if len(d.unexpected) > 0 {
		return errors.Newf("%d of %d pages did not go as expected:\n  %s", len(d.unexpected), d.total, strings.Join(d.unexpected, "\n  "))
	}
	d.printf("Every result is as expected.\n")
	return nil
}
