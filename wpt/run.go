package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/cockroachdb/errors"

	"niso/wpt/runner"
	"niso/wpt/scope"
	"niso/wpt/server"
	"niso/wpt/status"
)

// run runs the selected tests and writes the report. Unless the results are to become the
// expectations, it fails if they differ from them.
func run(ctx context.Context, s settings, list scope.Scope, update bool, out io.Writer) error {
	// A run that cannot start must not leave an older report to be taken for its own.
	if err := os.Remove(s.report); err != nil && !os.IsNotExist(err) {
		return err
	}
	root, revision, err := findTree(ctx, s, list, out)
	if err != nil {
		return err
	}
	tree := server.New(root)
	tests, skipped, err := selectTests(s, list, tree)
	if err != nil {
		return err
	}
	engine, err := runner.FindEngine(ctx, s.project, s.engine)
	if err != nil {
		return err
	}
	expectations, err := scope.ReadExpectations(status.ExpectationsPath(s.project, engine.Name))
	if err != nil {
		return err
	}

	start := time.Now()
	display := display{out: out, total: len(tests)}
	pages := runner.Runner{Engine: engine, Server: tree, Jobs: s.jobs, TimeoutMultiplier: s.timeoutMultiplier}
	results := pages.RunAll(ctx, tests, func(result runner.Result) {
		file := list.File(result.Test)
		display.result(file, result, expectations.Surprises(file, result, engine))
	})
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	results = append(results, skipped...)
	if err := writeJSON(s.report, runner.NewReport(engine, revision, start, results)); err != nil {
		return err
	}
	display.totals(list.Measured(results))
	display.printf("\n%d pages in %.0f s on %s %s. The report is %s.\n",
		len(tests), time.Since(start).Seconds(), engine.Name, engine.Version, s.report)

	if !update {
		return display.verdict()
	}
	for _, result := range results {
		expectations.Accept(list.File(result.Test), result, engine)
	}
	path := status.ExpectationsPath(s.project, engine.Name)
	if err := writeJSON(path, expectations); err != nil {
		return err
	}
	display.printf("Updated %s. Give each new entry its cause, then run make wpt-status.\n", path)
	return status.Write(s.project, list)
}

func writeJSON(path string, value any) error {
	text, err := status.JSON(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
