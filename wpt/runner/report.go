package runner

import "time"

// The statuses of wptreport that the harness itself tells apart.
const (
	Pass    = "PASS"
	OK      = "OK"
	Error   = "ERROR"
	Timeout = "TIMEOUT"
	Crash   = "CRASH"
	Skip    = "SKIP"
)

// A Subtest is the outcome of one test() or its like.
type Subtest struct {
	Name    string  `json:"name"`
	Status  string  `json:"status"`
	Message *string `json:"message"`
}

// A Result is the outcome of one test page.
type Result struct {
	Test     string    `json:"test"`
	Status   string    `json:"status"`
	Message  *string   `json:"message"`
	Duration int64     `json:"duration"` // milliseconds
	Subtests []Subtest `json:"subtests"`
	Output   string    `json:"-"` // the end of what the page printed
}

// A Report is a run in the wptreport format.
type Report struct {
	RunInfo   map[string]string `json:"run_info"`
	TimeStart int64             `json:"time_start"`
	TimeEnd   int64             `json:"time_end"`
	Results   []Result          `json:"results"`
}

// NewReport describes a run that ends now. revision is empty if the tree's commit is unknown.
func NewReport(engine Engine, revision string, start time.Time, results []Result) Report {
	info := map[string]string{"product": "niso", "engine": engine.Name, "engine_version": engine.Version, "os": "linux"}
	if revision != "" {
		info["revision"] = revision
	}
	return Report{RunInfo: info, TimeStart: start.UnixMilli(), TimeEnd: time.Now().UnixMilli(), Results: results}
}
