package main

import (
	"fmt"
	"strings"
)

// A row compares one workload with one peer, or with none. A target of 0 is none.
type row struct {
	Group, Workload, Unit, Peer string
	Niso, Theirs                float64
	MaxRatio, Limit             float64
}

func (r row) ratio() float64 { return r.Niso / r.Theirs }

func (r row) target() string {
	text, missed := "", false
	switch {
	case r.MaxRatio > 0:
		text, missed = "≤ "+strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.2f", r.MaxRatio), "0"), "."), r.ratio() > r.MaxRatio
	case r.Limit > 0:
		text, missed = fmt.Sprintf("< %g %s", r.Limit, r.Unit), r.Niso >= r.Limit
	}
	if missed {
		return text + ", missed"
	}
	return text
}

func formatFigure(figure float64, unit string) string {
	if figure < 100 {
		return fmt.Sprintf("%.1f %s", figure, unit)
	}
	return fmt.Sprintf("%.0f %s", figure, unit)
}

func formatRatio(ratio float64) string {
	if ratio < 0.1 {
		return fmt.Sprintf("%.3f", ratio)
	}
	return fmt.Sprintf("%.2f", ratio)
}

// table is Markdown, padded so that it also reads in a terminal.
func table(rows []row) string {
	lines := [][]string{{"Group", "Workload", "niso", "Peer", "Peer's figure", "Ratio", "Target"}}
	numeric := []bool{false, false, true, false, true, true, false}
	for _, r := range rows {
		theirs, ratio := "", ""
		if r.Peer != "" {
			theirs, ratio = formatFigure(r.Theirs, r.Unit), formatRatio(r.ratio())
		}
		lines = append(lines, []string{r.Group, r.Workload, formatFigure(r.Niso, r.Unit), r.Peer, theirs, ratio, r.target()})
	}
	rule := make([]string, len(numeric))
	for column, right := range numeric {
		width := 0
		for _, line := range lines {
			width = max(width, len([]rune(line[column])))
		}
		format := "%-*s"
		rule[column] = strings.Repeat("-", width)
		if right {
			format, rule[column] = "%*s", rule[column][1:]+":"
		}
		for _, line := range lines {
			line[column] = fmt.Sprintf(format, width, line[column])
		}
	}
	var text strings.Builder
	for _, line := range append([][]string{lines[0], rule}, lines[1:]...) {
		text.WriteString("| " + strings.Join(line, " | ") + " |\n")
	}
	return text.String()
}
