package scope

import (
	"cmp"
	"slices"

	"niso/wpt/runner"
)

// A Group counts the subtests of one web feature. Total is InScope plus Excluded.
type Group struct {
	Name     string `json:"name"`
	Passed   int    `json:"passed"`
	InScope  int    `json:"inScope"`
	Excluded int    `json:"excluded"`
	Total    int    `json:"total"`

	Chromium      int `json:"chromium"`      // Chromium's passes of InScope
	ChromiumOfAll int `json:"chromiumOfAll"` // its passes of Total
}

// Unlisted is the group of the tests that are not on the list.
const Unlisted = "unlisted"

// Groups holds each group once, in order of appearance.
type Groups []Group

// Expected counts what passes on a version of the engine that has every global of the language.
func (s Scope) Expected(expectations Expectations) Groups {
	var groups Groups
	for _, file := range s.Files {
		expected := expectations[file.Test]
		passed := file.InScope - expected.Missing
		for _, failure := range expected.Subtests {
			if failure.Without == "" {
				passed--
			}
		}
		groups.count(file, passed)
	}
	return groups
}

// Measured counts what passed in a run.
func (s Scope) Measured(results []runner.Result) Groups {
	var groups Groups
	for _, result := range results {
		file := s.File(result.Test)
		if file.Group == "" {
			file.Total, file.InScope = len(result.Subtests), len(result.Subtests)
		}
		groups.count(file, Passed(file, result))
	}
	return groups
}

// Passed counts a result's passes in scope.
func Passed(file File, result runner.Result) int {
	passed := 0
	for _, subtest := range inScope(file, result) {
		if subtest.Status == runner.Pass {
			passed++
		}
	}
	return passed
}

// WithSum returns the groups followed by their sum, which is named "all".
func (g Groups) WithSum() Groups {
	sum := Group{Name: "all"}
	for _, group := range g {
		sum.add(group)
	}
	return append(slices.Clone(g), sum)
}

func (g *Groups) count(file File, passed int) {
	name := cmp.Or(file.Group, Unlisted)
	i := slices.IndexFunc(*g, func(group Group) bool { return group.Name == name })
	if i < 0 {
		i, *g = len(*g), append(*g, Group{Name: name})
	}
	(*g)[i].add(Group{
		Passed: passed, InScope: file.InScope, Excluded: file.Total - file.InScope, Total: file.Total,
		Chromium: file.Chromium, ChromiumOfAll: file.ChromiumOfAll,
	})
}

func (g *Group) add(other Group) {
	g.Passed += other.Passed
	g.InScope += other.InScope
	g.Excluded += other.Excluded
	g.Total += other.Total
	g.Chromium += other.Chromium
	g.ChromiumOfAll += other.ChromiumOfAll
}
