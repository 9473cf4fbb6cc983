package runner

import "strings"

// outputLimit bounds what a page that prints without end can cost.
const outputLimit = 8 << 10

// tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-outputLimit):]
	return len(data), nil
}

func (t *tail) String() string { return strings.TrimSpace(string(t.kept)) }
