package main

import (
	"encoding/xml"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheTableHasMediansOfAlternatingRuns(t *testing.T) {
	log := t.TempDir() + "/log"
	// A run's figure depends on how many runs came before it.
	printing := func(figures, format string) string {
		return fmt.Sprintf(`echo >>%[1]s; set -- %s; shift $(($(wc -l <%[1]s) - 1)); printf '%[3]s' $1`, log, figures, format)
	}
	rows, err := group{name: "g", trials: []trial{
		{
			niso:   printing("900 0 100 0 400 0", `{"z":%s,"a":50}`),
			peers:  []peer{{"P", printing("0 100 0 700 0 200", `{"a":400,"z":%s}`)}},
			ratios: targets{geometricMean: 0.6, everyOther: 1},
			mean:   true,
		},
		{niso: `echo '{"size, MB":5}'`, limits: targets{"size, MB": 4}},
		{niso: `echo '{"was: kept, MB":2,"kept, MB":3}'`, peers: []peer{{name: "was"}}},
	}}.measure()
	require.NoError(t, err)
	assert.Equal(t, `| Group | Workload       |    niso | Peer | Peer's figure | Ratio | Target         |
| ----- | -------------- | ------: | ---- | ------------: | ----: | -------------- |
| g     | z              |  400 ns | P    |        200 ns |  2.00 | ≤ 1, missed    |
| g     | a              | 50.0 ns | P    |        400 ns |  0.12 | ≤ 1            |
| g     | geometric mean |  141 ns | P    |        283 ns |  0.50 | ≤ 0.6          |
| g     | size           |  5.0 MB |      |               |       | < 4 MB, missed |
| g     | kept           |  3.0 MB | was  |        2.0 MB |  1.50 |                |
`, table(rows))
}

func TestTheChartShowsLossesAndWins(t *testing.T) {
	var picture struct {
		Texts []string `xml:"text"`
	}
	rows := []row{{Workload: "a<b", Peer: "P", Niso: 40, Theirs: 1}, {Workload: "won", Peer: "P", Niso: 1, Theirs: 500}, {Workload: "alone", Niso: 1}}
	require.NoError(t, xml.Unmarshal([]byte(chart(rows)), &picture))
	assert.Subset(t, picture.Texts, []string{"a<b / P", "40.00", "won / P", "0.002"})
	assert.NotContains(t, chart(rows), "alone")
}

func TestFailuresAreNamed(t *testing.T) {
	_, err := execute("sleep 1000 & wait", time.Millisecond)
	assert.EqualError(t, err, "it did not end in 1ms")
	_, err = group{trials: []trial{{niso: `echo '{"a":1}'`, peers: []peer{{"P", "echo {}"}}}}}.measure()
	assert.EqualError(t, err, `P has no figure above 0 for "a"`)
	_, err = pick([]group{{name: "c"}}, []string{"d"})
	assert.EqualError(t, err, `"d" is no group; there are c`)
	_, err = betweenMarkers("<!-- bench -->\n", "")
	assert.ErrorContains(t, err, "lacks")
}

func TestOnlyWhatIsBetweenTheMarkersIsReplaced(t *testing.T) {
	text, err := betweenMarkers("a\n<!-- bench -->\nold\n<!-- /bench -->\nb", "new\n")
	require.NoError(t, err)
	assert.Equal(t, "a\n<!-- bench -->\nnew\n<!-- /bench -->\nb", text)
}
