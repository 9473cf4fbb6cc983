// Package status derives the published figures from the scope and the expectations.
package status

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cockroachdb/errors"

	"niso/wpt/scope"
)

// Engine is the engine whose expectations are published.
const Engine = "node"

// Summary is the content of wpt/status.json.
type Summary struct {
	Groups     scope.Groups        `json:"groups"`
	Interfaces map[string][]string `json:"interfaces"`
}

// ExpectationsPath returns where an engine's expectations are, in the repository at project.
func ExpectationsPath(project, engine string) string {
	return filepath.Join(project, "wpt", "expectations", engine+".json")
}

// Files returns, by path, what each file that shows the status should hold.
func Files(project string, s scope.Scope) (map[string]string, error) {
	expectations, err := scope.ReadExpectations(ExpectationsPath(project, Engine))
	if err != nil {
		return nil, err
	}
	groups := s.Expected(expectations)
	summary, err := JSON(Summary{groups, s.Interfaces})
	if err != nil {
		return nil, err
	}
	files := map[string]string{filepath.Join(project, "wpt", "status.json"): summary}
	for _, page := range []string{"README.md", "docs/wpt.md"} {
		path := filepath.Join(project, page)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[path] = fill(string(text), "wpt", totalsTable(groups)+versionNotes(expectations))
		files[path] = fill(files[path], "wpt-failures", failuresTable(expectations))
		files[path] = fill(files[path], "wpt-excluded", exclusionsTable(s))
	}
	return files, nil
}

// Write brings the files up to date.
func Write(project string, s scope.Scope) error {
	files, err := Files(project, s)
	for path, text := range files {
		err = errors.Join(err, os.WriteFile(path, []byte(text), 0o644))
	}
	return err
}

// JSON formats a value for a file that people read.
func JSON(value any) (string, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.String(), err
}

// fill replaces what is between <!-- marker --> and <!-- /marker -->, if the page has them.
func fill(page, marker, content string) string {
	opening, closing := "<!-- "+marker+" -->", "<!-- /"+marker+" -->"
	before, rest, _ := strings.Cut(page, opening)
	_, after, found := strings.Cut(rest, closing)
	if !found {
		return page
	}
	return before + opening + "\n" + content + closing + after
}

func totalsTable(groups scope.Groups) string {
	table := "| Group | niso passes | In scope | Chromium passes | Excluded | All subtests |\n| --- | ---: | ---: | ---: | ---: | ---: |\n"
	for _, g := range groups.WithSum() {
		table += fmt.Sprintf("| %s | %d | %d | %d | %d | %d |\n", g.Name, g.Passed, g.InScope, g.Chromium, g.Excluded, g.Total)
	}
	return table
}

func versionNotes(expectations scope.Expectations) string {
	fewer := map[string]int{}
	for _, expected := range expectations {
		for _, failure := range expected.Subtests {
			if failure.Without != "" {
				fewer[failure.Without]++
			}
		}
	}
	notes := ""
	for _, global := range slices.Sorted(maps.Keys(fewer)) {
		notes += fmt.Sprintf("\nOn a Node without `%s`, niso passes %d fewer.\n", global, fewer[global])
	}
	return notes
}

func failuresTable(expectations scope.Expectations) string {
	table := "| Test | Subtest | Cause |\n| --- | --- | --- |\n"
	escape := strings.NewReplacer("|", `\|`, "<", "&lt;").Replace
	for _, test := range slices.Sorted(maps.Keys(expectations)) {
		expected := expectations[test]
		if expected.Status != "" || expected.Missing != 0 {
			table += fmt.Sprintf("| `%s` | (the page) | %s |\n", test, escape(expected.Cause))
		}
		for _, name := range slices.Sorted(maps.Keys(expected.Subtests)) {
			table += fmt.Sprintf("| `%s` | %s | %s |\n", test, escape(name), escape(expected.Subtests[name].Cause))
		}
	}
	return table
}

func exclusionsTable(s scope.Scope) string {
	counts := map[string]int{}
	for _, file := range s.Files {
		for _, reason := range file.Excluded {
			counts[reason]++
		}
	}
	table := "| Needs | Subtests |\n| --- | ---: |\n"
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		table += fmt.Sprintf("| %s | %d |\n", reason, counts[reason])
	}
	return table
}
