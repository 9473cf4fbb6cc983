package scope

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/wpt/runner"
)

func TestTablesAgree(t *testing.T) {
	s, err := Load()
	require.NoError(t, err)
	groups := map[string]bool{}
	for _, file := range s.Files {
		assert.Len(t, file.Excluded, file.Total-file.InScope, file.Test)
		excludedPasses := file.ChromiumOfAll - file.Chromium
		assert.True(t, excludedPasses >= 0 && excludedPasses <= len(file.Excluded), "Chromium's two counts for %s", file.Test)
		groups[file.Group] = true
	}
	for name, tested := range s.Interfaces {
		for _, group := range tested {
			assert.True(t, groups[group], "%s names the group %s", name, group)
		}
	}
}

var (
	file     = File{Group: "g", Test: "/t.html", Total: 4, InScope: 3, Excluded: map[string]string{"out": "canvas"}}
	oldNode  = runner.Engine{}
	newNode  = runner.Engine{Globals: []string{"Float16Array"}}
	expected = func() Expectations {
		return Expectations{file.Test: {Subtests: map[string]Failure{
			"known": {Status: "FAIL", Cause: "layout"},
			"half":  {Status: "FAIL", Cause: "old engine", Without: "Float16Array"},
		}}}
	}
)

// resultOf reads subtests written as name=STATUS.
func resultOf(status, subtests string) runner.Result {
	result := runner.Result{Test: file.Test, Status: status}
	for _, subtest := range strings.Fields(subtests) {
		name, status, _ := strings.Cut(subtest, "=")
		result.Subtests = append(result.Subtests, runner.Subtest{Name: name, Status: status})
	}
	return result
}

func TestSurprises(t *testing.T) {
	for _, c := range []struct {
		engine           runner.Engine
		status, subtests string
		want             string
	}{
		{newNode, "OK", "good=PASS known=FAIL half=PASS out=FAIL", ""},
		{oldNode, "OK", "good=PASS known=FAIL half=FAIL out=PASS", ""},
		{newNode, "OK", "good=PASS known=FAIL half=FAIL", "unexpected FAIL: half"},
		{newNode, "OK", "good=TIMEOUT known=FAIL half=PASS", "unexpected TIMEOUT: good"},
		{newNode, "OK", "good=PASS known=PASS half=PASS", "unexpected PASS: known"},
		{newNode, "OK", "known=FAIL half=PASS out=PASS", "missing subtests: 2 in scope were reported, not 3"},
		{newNode, "OK", "good=PASS other=PASS half=PASS", "missing subtest: known"},
		{newNode, "ERROR", "good=PASS known=FAIL half=PASS", "the page ended with ERROR, not OK"},
	} {
		surprises := expected().Surprises(file, resultOf(c.status, c.subtests), c.engine)
		assert.Equal(t, c.want, strings.Join(surprises, "\n"), c.subtests)
	}
}

func TestAcceptKeepsCausesAndOtherVersionsFailures(t *testing.T) {
	e := expected()
	result := resultOf("TIMEOUT", "known=TIMEOUT half=PASS out=FAIL")
	e.Accept(file, result, newNode)
	assert.Equal(t, Expectation{Status: "TIMEOUT", Missing: 1, Subtests: map[string]Failure{
		"known": {Status: "TIMEOUT", Cause: "layout"},
		"half":  expected()[file.Test].Subtests["half"],
	}}, e[file.Test])
	assert.Empty(t, e.Surprises(file, result, newNode))

	e.Accept(file, resultOf("OK", "good=PASS known=PASS half=PASS"), oldNode)
	assert.Empty(t, e)
}

func TestExcludedSubtestsCountInTheTotalAlone(t *testing.T) {
	s := Scope{Files: []File{file}}
	want := Groups{{Name: "g", Passed: 2, InScope: 3, Excluded: 1, Total: 4}}
	assert.Equal(t, want, s.Expected(expected()))
	assert.Equal(t, want, s.Measured([]runner.Result{resultOf("OK", "good=PASS known=FAIL half=PASS out=PASS")}))
}
