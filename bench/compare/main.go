// Command compare measures niso against its peers, from the root of the repository.
//
//	compare run [GROUP...]   prints one table, and writes it and its chart to build/bench
//	compare update           puts the last run of each group into docs
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	outputs   = "build/bench"
	page      = "docs/performance.md"
	pageChart = "docs/performance.svg"
)

func main() {
	log.SetFlags(0)
	var err error
	switch arguments := os.Args[1:]; {
	case len(arguments) > 0 && arguments[0] == "run":
		err = run(arguments[1:])
	case slices.Equal(arguments, []string{"update"}):
		err = update()
	default:
		err = errors.New("usage: compare run [GROUP...] | update")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run reports the groups that worked even if others fail.
func run(names []string) error {
	groups, err := pick(suite(), names)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(outputs, 0o755); err != nil {
		return err
	}
	var all []row
	var failures []error
	for _, g := range groups {
		if _, err := os.Stat(g.needs); g.needs != "" && err != nil {
			log.Printf("skipped %s: %s is missing", g.name, g.needs)
			continue
		}
		log.Printf("measuring %s", g.name)
		rows, err := g.measure()
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", g.name, err), os.RemoveAll(g.record()))
			continue
		}
		all, failures = append(all, rows...), append(failures, g.save(rows))
	}
	fmt.Printf("\n%s\n", table(all))
	failures = append(failures, write(outputs+"/performance.md", table(all)), write(outputs+"/performance.svg", chart(all)))
	log.Printf("the chart is %s/performance.svg", outputs)
	return errors.Join(failures...)
}

func pick(groups []group, names []string) ([]group, error) {
	var known []string
	for _, g := range groups {
		known = append(known, g.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%q is no group; there are %s", name, strings.Join(known, ", "))
		}
	}
	return slices.DeleteFunc(groups, func(g group) bool { return len(names) > 0 && !slices.Contains(names, g.name) }), nil
}

func update() error {
	var all []row
	for _, g := range suite() {
		rows, err := g.load()
		if err != nil {
			return fmt.Errorf("run `make bench BENCH=%s` first: %w", g.name, err)
		}
		all = append(all, rows...)
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	updated, err := betweenMarkers(string(text), table(all))
	if err != nil {
		return err
	}
	return errors.Join(write(page, updated), write(pageChart, chart(all)))
}

func betweenMarkers(text, content string) (string, error) {
	const opening, closing = "<!-- bench -->\n", "<!-- /bench -->"
	before, rest, _ := strings.Cut(text, opening)
	_, after, found := strings.Cut(rest, closing)
	if !found {
		return "", fmt.Errorf("%s lacks the lines %s and %s", page, strings.TrimSpace(opening), closing)
	}
	return before + opening + content + closing + after, nil
}

func (g group) record() string { return filepath.Join(outputs, g.name+".json") }

func (g group) save(rows []row) error {
	text, err := json.MarshalIndent(rows, "", "  ")
	if err != nil {
		return err
	}
	return write(g.record(), string(text))
}

func (g group) load() (rows []row, err error) {
	text, err := os.ReadFile(g.record())
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &rows)
	return rows, err
}

func write(path, text string) error { return os.WriteFile(path, []byte(text), 0o644) }
