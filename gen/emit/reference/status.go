package reference

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cockroachdb/errors"
)

// status is the summary that the WPT harness keeps of its expectations.
type status struct {
	Groups []struct {
		Name            string
		Passed, InScope int
	}
	Interfaces map[string][]string // the groups that test each
}

func readStatus(root string) (s status, err error) {
	const path = "wpt/status.json"
	content, err := os.ReadFile(filepath.Join(root, path))
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	}
	if err == nil {
		err = json.Unmarshal(content, &s)
	}
	return s, errors.Wrap(err, path)
}

func (s status) sentence(interfaceName string) string {
	var results []string
	for _, group := range s.Groups {
		if slices.Contains(s.Interfaces[interfaceName], group.Name) {
			results = append(results, fmt.Sprintf("%d of %d in `%s`", group.Passed, group.InScope, group.Name))
		}
	}
	if results == nil {
		return ""
	}
	return "[Web-platform-tests](../wpt.md) passed: " + strings.Join(results, ", ") + "."
}
