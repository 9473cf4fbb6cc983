// Package status derives the published figures from the scope and the expectations.
package status

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/cockroachdb/errors"

	"niso/wpt/scope"
)

// Engine is the default engine, and the one whose totals wpt/status.json holds.
const Engine = "node"

// published is one engine's part of the tables.
type published struct {
	title        string
	expectations scope.Expectations
}

func readEngines(project string) ([]published, error) {
	var engines []published
	for _, engine := range []struct{ name, title string }{{Engine, "Node"}, {"quickjs", "QuickJS"}, {"quickjs-ng", "quickjs-ng"}, {"sobek", "sobek"}} {
		expectations, err := scope.ReadExpectations(ExpectationsPath(project, engine.name))
		if err != nil {
			return nil, err
		}
		engines = append(engines, published{engine.title, expectations})
	}
	return engines, nil
}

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
	engines, err := readEngines(project)
	if err != nil {
		return nil, err
	}
	summary, err := JSON(Summary{s.Expected(engines[0].expectations), s.Interfaces})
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
		files[path] = fill(string(text), "wpt", totalsTable(s, engines)+versionNotes(engines))
		files[path] = fill(files[path], "wpt-failures", failuresTable(engines))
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
