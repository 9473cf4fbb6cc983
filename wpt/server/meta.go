package server

import (
	"regexp"
	"slices"
	"strings"
)

// meta holds the values of the `// META: key=value` lines that open a script, in order.
type meta map[string][]string

var metaLine = regexp.MustCompile(`^//\s*META:\s*(\w*)=(.*)`)

func parseMeta(script string) meta {
	values := meta{}
	for line := range strings.Lines(script) {
		match := metaLine.FindStringSubmatch(line)
		if match == nil {
			break
		}
		values[match[1]] = append(values[match[1]], strings.TrimSpace(match[2]))
	}
	return values
}

// runsIn reports whether an .any.js file asks for one of these globals.
func (m meta) runsIn(globals []string) bool {
	asked := "window,dedicatedworker"
	if len(m["global"]) > 0 {
		asked = m["global"][0]
	}
	return slices.ContainsFunc(strings.Split(asked, ","), func(name string) bool {
		name = strings.TrimSpace(name)
		return slices.Contains(globals, name) || name == "default"
	})
}
