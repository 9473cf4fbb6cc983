// Package scope says which WPT tests niso is measured by, and judges results by what is expected.
package scope

import (
	"embed"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cockroachdb/errors"
)

// Commit is the WPT commit that the tables describe.
const Commit = "ddd3f33d91b1ef62437f12f66dd1849f5519d256"

// helpers are what tests load from outside their own folders.
var helpers = []string{
	"common",
	"dom/constants.js",
	"html/browsers/browsing-the-web/remote-context-helper",
	"resources",
	"service-workers/service-worker/resources/test-helpers.sub.js",
	"streams/resources",
	"wasm/serialization/module/resources",
}

//go:embed *.tsv
var tables embed.FS

// A File is one test page. One that is not on the list has no Group.
type File struct {
	Group    string
	Test     string
	Source   string
	Total    int
	InScope  int
	Excluded map[string]string // the reason, by subtest

	Chromium      int // Chromium's passes among the subtests in scope
	ChromiumOfAll int // its passes among all the subtests
}

// Counts reports whether anything in the file is in scope.
func (f File) Counts() bool { return f.Group == "" || f.InScope > 0 }

// A Scope is the list of tests.
type Scope struct {
	Files      []File
	Interfaces map[string][]string // the groups that test each interface
}

// Load reads the tables.
func Load() (Scope, error) {
	s := Scope{Interfaces: map[string][]string{}}
	err := errors.Join(
		eachRow("files.tsv", 7, s.addFile),
		eachRow("excluded.tsv", 3, s.exclude),
		eachRow("chromium-fails.tsv", 2, s.failInChromium),
		eachRow("interfaces.tsv", 2, func(row []string) error {
			s.Interfaces[row[0]] = strings.Split(row[1], ",")
			return nil
		}),
	)
	return s, err
}

// File returns a test's row.
func (s Scope) File(test string) File {
	if i, err := s.index(test); err == nil {
		return s.Files[i]
	}
	return File{Test: test}
}

// Paths returns the folders and files of WPT that the tests need.
func (s Scope) Paths() []string {
	paths := slices.Clone(helpers)
	for _, file := range s.Files {
		paths = append(paths, path.Dir(file.Source))
	}
	return paths
}

func (s Scope) index(test string) (int, error) {
	i := slices.IndexFunc(s.Files, func(f File) bool { return f.Test == test })
	if i < 0 {
		return 0, errors.Newf("%s is not in files.tsv", test)
	}
	return i, nil
}

func (s *Scope) addFile(row []string) error {
	total, totalErr := strconv.Atoi(row[3])
	chromium, chromiumErr := strconv.Atoi(row[4])
	inScope, inScopeErr := strconv.Atoi(row[5])
	s.Files = append(s.Files, File{
		Group: row[0], Test: row[1], Source: row[2],
		Total: total, InScope: inScope, Chromium: inScope, ChromiumOfAll: chromium, Excluded: map[string]string{},
	})
	return errors.Join(totalErr, chromiumErr, inScopeErr)
}

// exclude passes over the rows that only note a bug in a test, which still counts.
func (s *Scope) exclude(row []string) error {
	i, err := s.index(row[0])
	if reason, excluded := strings.CutPrefix(row[2], "out of scope: "); excluded && err == nil {
		s.Files[i].Excluded[row[1]] = reason
	}
	return err
}

func (s *Scope) failInChromium(row []string) error {
	i, err := s.index(row[0])
	if err == nil {
		s.Files[i].Chromium--
	}
	return err
}

func eachRow(table string, columns int, use func(row []string) error) error {
	text, err := tables.ReadFile(table)
	if err != nil {
		return err
	}
	for i, line := range strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")[1:] {
		if row := strings.Split(line, "\t"); len(row) != columns {
			err = errors.Newf("the row has %d columns, not %d", len(row), columns)
		} else {
			err = use(row)
		}
		if err != nil {
			return errors.Wrapf(err, "%s:%d", table, i+2)
		}
	}
	return nil
}
