package main

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// The chart has no background, and its colours stand out from both white and near black.
const (
	ink    = "#767f89"
	better = "#2f86d6"
	worse  = "#d9730d"

	chartWidth, plotLeft, plotRight = 860, 390, 830
	plotTop, rowHeight, groupGap    = 62, 16, 10
)

// chart draws each ratio as a bar from 1, on a log scale.
func chart(rows []row) string {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.Peer == "" || r.Niso <= 0 })
	least, most := 0.1, 3.0
	for _, r := range rows {
		least, most = min(least, r.ratio()), max(most, r.ratio())
	}
	least, most = least/2, most*1.5 // room for the figures
	x := func(ratio float64) float64 {
		return plotLeft + (plotRight-plotLeft)*math.Log(ratio/least)/math.Log(most/least)
	}

	var bars, axis drawing
	y := float64(plotTop)
	for i, r := range rows {
		if i == 0 || r.Group != rows[i-1].Group {
			y += groupGap
			bars.box(8, y-groupGap/2, plotRight, y-groupGap/2+1, ink, 0.3)
			bars.text(8, y+12, "start", ink, "bold", r.Group)
		}
		weight := "normal"
		if r.Workload == geometricMean {
			weight = "bold"
		}
		bars.text(plotLeft-6, y+12, "end", ink, weight, r.Workload+" / "+r.Peer)
		colour, anchor, offset := better, "end", -4.0
		if r.ratio() > 1 {
			colour, anchor, offset = worse, "start", 4
		}
		bars.box(x(min(r.ratio(), 1)), y+3, x(max(r.ratio(), 1)), y+rowHeight-2, colour, 1)
		bars.text(x(r.ratio())+offset, y+12, anchor, colour, weight, formatRatio(r.ratio()))
		y += rowHeight
	}

	axis.text(8, 18, "start", ink, "bold", "niso's time or memory over its peer's, on a log scale")
	axis.text(x(1)-8, 36, "end", better, "bold", "niso takes less")
	axis.text(x(1)+8, 36, "start", worse, "bold", "niso takes more")
	for _, tick := range []float64{0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100} {
		if tick < least || tick > most {
			continue
		}
		opacity := 0.2
		if tick == 1 {
			opacity = 1
		}
		axis.box(x(tick)-0.5, plotTop, x(tick)+0.5, y+4, ink, opacity)
		axis.text(x(tick), plotTop-6, "middle", ink, "normal", fmt.Sprint(tick))
		axis.text(x(tick), y+18, "middle", ink, "normal", fmt.Sprint(tick))
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]g" viewBox="0 0 %[1]d %[2]g" font-family="sans-serif" font-size="12">
<title>Ratios of niso's figures to its peers'</title>
%s%s</svg>
`, chartWidth, y+26, axis.String(), bars.String())
}

type drawing struct{ strings.Builder }

func (d *drawing) box(left, top, right, bottom float64, colour string, opacity float64) {
	fmt.Fprintf(&d.Builder, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s" fill-opacity="%g"/>`+"\n", left, top, right-left, bottom-top, colour, opacity)
}

func (d *drawing) text(x, y float64, anchor, colour, weight, text string) {
	fmt.Fprintf(&d.Builder, `<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s" font-weight="%s">%s</text>`+"\n", x, y, anchor, colour, weight, html.EscapeString(text))
}
