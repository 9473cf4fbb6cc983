// Command wpt runs the web-platform-tests against niso. docs/wpt.md describes it.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/cockroachdb/errors"

	"niso/wpt/scope"
	"niso/wpt/status"
)

const usage = `usage, from the repository's root: go run ./wpt run|update|status|cached
  run     runs the tests and compares the results with the expectations
  update  runs the tests, makes the results the expectations, and rewrites the status
  status  rewrites wpt/status.json and the tables in the docs from the expectations
  cached  prints where the cache holds the checkout, or nothing if it does not`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := execute(ctx, ".", os.Args[1:], os.Getenv, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "wpt:", err)
		os.Exit(1)
	}
}

// execute carries out a command in the repository at project.
func execute(ctx context.Context, project string, args []string, getenv func(string) string, out io.Writer) error {
	list, err := scope.Load()
	if err != nil {
		return err
	}
	if len(args) != 1 {
		return errors.New(usage)
	}
	switch args[0] {
	case "status":
		return status.Write(project, list)
	case "run", "update", "cached":
		settings, err := readSettings(project, getenv)
		if err != nil {
			return err
		}
		if args[0] == "cached" {
			return printCached(settings, list, out)
		}
		return run(ctx, settings, list, args[0] == "update", out)
	}
	return errors.New(usage)
}
