// Package runner runs each test page in a process of its own, and collects its results.
package runner

import (
	"context"
	"sync"
	"time"

	"niso/wpt/server"
)

// testharness.js's own timeouts, and how much longer a page that cannot run timers is given.
const (
	normalTimeout = 10 * time.Second
	longTimeout   = 60 * time.Second
	grace         = 5 * time.Second
)

// A Runner runs the tests of one WPT tree on one engine.
type Runner struct {
	Engine            Engine
	Server            *server.Server
	Jobs              int // how many pages run at once
	TimeoutMultiplier float64
}

// RunAll returns the results in the order of tests, and calls finished, one call at a time, as they
// come in. If ctx ends, the results are incomplete.
func (r Runner) RunAll(ctx context.Context, tests []string, finished func(Result)) []Result {
	results := make([]Result, len(tests))
	slots := make(chan struct{}, r.Jobs)
	var running sync.WaitGroup
	var reporting sync.Mutex
	for i, test := range tests {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			results[i] = r.Run(ctx, test)
			reporting.Lock()
			defer reporting.Unlock()
			if ctx.Err() == nil {
				finished(results[i])
			}
		})
	}
	running.Wait()
	return results
}

// Run runs one test, given by its path and query. Whatever goes wrong is in the result.
func (r Runner) Run(ctx context.Context, test string) Result {
	start := time.Now()
	result, err := r.runPage(ctx, test)
	if err != nil {
		result.Status, result.Message = Error, new("the page could not be started: "+err.Error())
	}
	if result.Subtests == nil {
		result.Subtests = []Subtest{}
	}
	result.Test, result.Duration = test, time.Since(start).Milliseconds()
	return result
}

func (r Runner) timeLimit(test string) time.Duration {
	limit := normalTimeout
	if r.Server.IsLong(test) {
		limit = longTimeout
	}
	return time.Duration(float64(limit)*r.TimeoutMultiplier) + grace
}
