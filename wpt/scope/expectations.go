package scope

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/cockroachdb/errors"

	"niso/wpt/runner"
)

// Expectations lists, by test, what is known to go wrong on one engine. All else must pass.
type Expectations map[string]Expectation

// An Expectation is what goes wrong in one test page.
type Expectation struct {
	Status   string             `json:"status,omitempty"`  // of the page, if not OK
	Missing  int                `json:"missing,omitempty"` // subtests in scope that it never reports
	Cause    string             `json:"cause,omitempty"`   // of those two
	Subtests map[string]Failure `json:"subtests,omitempty"`
}

// A Failure is a subtest in scope that does not pass.
type Failure struct {
	Status  string `json:"status"`
	Cause   string `json:"cause"`
	Without string `json:"without,omitempty"` // it fails only on versions that lack this global
}

// ReadExpectations reads a file of expectations.
func ReadExpectations(path string) (Expectations, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	expectations := Expectations{}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&expectations); err != nil {
		return nil, errors.Wrap(err, path)
	}
	return expectations, nil
}

// Surprises returns a line for each way in which a result is not as expected.
func (e Expectations) Surprises(file File, result runner.Result, engine runner.Engine) []string {
	if !file.Counts() {
		return nil
	}
	var surprises []string
	expected, seen := e[file.Test], observe(file, result)
	if seen.Status != expected.Status {
		surprises = append(surprises, fmt.Sprintf("the page ended with %s, not %s%s",
			result.Status, cmp.Or(expected.Status, runner.OK), detail(result.Message)))
	}
	if seen.Missing != expected.Missing {
		kind := "missing"
		if seen.Missing < expected.Missing {
			kind = "unexpected"
		}
		surprises = append(surprises, fmt.Sprintf("%s subtests: %d in scope were reported, not %d",
			kind, file.InScope-seen.Missing, file.InScope-expected.Missing))
	}
	unreported := maps.Clone(expected.Subtests)
	for _, subtest := range inScope(file, result) {
		delete(unreported, subtest.Name)
		want := runner.Pass
		if failure, listed := expected.Subtests[subtest.Name]; listed && !engine.Has(failure.Without) {
			want = failure.Status
		}
		if subtest.Status != want {
			surprises = append(surprises, fmt.Sprintf("unexpected %s: %s%s", subtest.Status, subtest.Name, detail(subtest.Message)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unreported)) {
		surprises = append(surprises, "missing subtest: "+name)
	}
	return surprises
}

// Accept makes a result the expected one. It keeps the causes of what still fails, and the failures
// of other versions of the engine.
func (e Expectations) Accept(file File, result runner.Result, engine runner.Engine) {
	if file.InScope == 0 {
		return
	}
	old, seen := e[file.Test], observe(file, result)
	if seen.Status != "" || seen.Missing != 0 {
		seen.Cause = old.Cause
	}
	for name, failure := range old.Subtests {
		now, stillFails := seen.Subtests[name]
		if stillFails {
			failure.Status = now.Status
		}
		if stillFails || engine.Has(failure.Without) {
			seen.Subtests[name] = failure
		}
	}
	e[file.Test] = seen
	if seen.Status == "" && seen.Missing == 0 && len(seen.Subtests) == 0 {
		delete(e, file.Test)
	}
}

// observe returns the expectation that a result would meet, without causes.
func observe(file File, result runner.Result) Expectation {
	seen := Expectation{Subtests: map[string]Failure{}}
	if result.Status != runner.OK {
		seen.Status = result.Status
	}
	subtests := inScope(file, result)
	if file.Group != "" {
		seen.Missing = file.InScope - len(subtests)
	}
	for _, subtest := range subtests {
		if subtest.Status != runner.Pass {
			seen.Subtests[subtest.Name] = Failure{Status: subtest.Status}
		}
	}
	return seen
}

func inScope(file File, result runner.Result) []runner.Subtest {
	return slices.DeleteFunc(slices.Clone(result.Subtests), func(subtest runner.Subtest) bool {
		_, excluded := file.Excluded[subtest.Name]
		return excluded
	})
}

func detail(message *string) string {
	if message == nil || *message == "" {
		return ""
	}
	return " (" + *message + ")"
}
