package status

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"niso/wpt/scope"
)

func totalsTable(s scope.Scope, engines []published) string {
	table := "| Group |"
	var totals []scope.Groups
	for _, engine := range engines {
		table += " Passes on " + engine.title + " |"
		totals = append(totals, s.Expected(engine.expectations).WithSum())
	}
	table += " In scope | Chromium passes in scope | Excluded | All subtests | Chromium passes of all |\n"
	table += "| --- |" + strings.Repeat(" ---: |", len(engines)+5) + "\n"
	for i, g := range totals[0] {
		table += "| " + g.Name + " |"
		for _, groups := range totals {
			table += fmt.Sprintf(" %d |", groups[i].Passed)
		}
		table += fmt.Sprintf(" %d | %d | %d | %d | %d |\n", g.InScope, g.Chromium, g.Excluded, g.Total, g.ChromiumOfAll)
	}
	return table
}

func versionNotes(engines []published) string {
	notes := ""
	for _, engine := range engines {
		fewer := map[string]int{}
		for _, expected := range engine.expectations {
			for _, failure := range expected.Subtests {
				if failure.Without != "" {
					fewer[failure.Without]++
				}
			}
		}
		for _, global := range slices.Sorted(maps.Keys(fewer)) {
			notes += fmt.Sprintf("\nOn a %s without `%s`, niso passes %d fewer.\n", engine.title, global, fewer[global])
		}
	}
	return notes
}

// failuresTable has a table for each cause, in which a failure that engines share has one row.
func failuresTable(engines []published) string {
	escape := strings.NewReplacer("|", `\|`, "<", "&lt;").Replace
	failsOn := map[string]map[string][]string{} // by cause, then by row
	for _, engine := range engines {
		add := func(test, subtest, cause string) {
			if failsOn[cause] == nil {
				failsOn[cause] = map[string][]string{}
			}
			row := fmt.Sprintf("| `%s` | %s |", test, escape(subtest))
			failsOn[cause][row] = append(failsOn[cause][row], engine.title)
		}
		for test, expected := range engine.expectations {
			if expected.Status != "" || expected.Missing != 0 {
				add(test, "(the page)", expected.Cause)
			}
			for name, failure := range expected.Subtests {
				add(test, name, failure.Cause)
			}
		}
	}
	var tables []string
	for _, cause := range slices.Sorted(maps.Keys(failsOn)) {
		if len(failsOn[cause]) > mostRows {
			tables = append(tables, escape(cause)+" "+countRows(failsOn[cause])+"\n")
			continue
		}
		table := escape(cause) + "\n\n| Test | Subtest | On |\n| --- | --- | --- |\n"
		for _, row := range slices.Sorted(maps.Keys(failsOn[cause])) {
			table += row + " " + strings.Join(failsOn[cause][row], ", ") + " |\n"
		}
		tables = append(tables, table)
	}
	return strings.Join(tables, "\n")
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

// mostRows is the most that one cause gets in the page.
const mostRows = 12

func countRows(rows map[string][]string) string {
	engines := slices.Concat(slices.Collect(maps.Values(rows))...)
	slices.Sort(engines)
	return fmt.Sprintf("The [expectations](../wpt/expectations) of %s list its %d pages and subtests.", strings.Join(slices.Compact(engines), " and "), len(rows))
}
