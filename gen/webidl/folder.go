package webidl

import (
	"os"
	"path/filepath"

	"github.com/cockroachdb/errors"
)

// ParseFolder parses the .webidl and .idl files of a folder in the order of their names. The folder is given
// from the root, and so are the paths in errors.
func ParseFolder(root, folder string) (definitions []*Definition, err error) {
	entries, err := os.ReadDir(filepath.Join(root, folder))
	if err != nil {
		return nil, errors.Wrap(err, "finding the IDL")
	}
	var problems []error
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if extension := filepath.Ext(path); extension != ".webidl" && extension != ".idl" {
			continue
		}
		source, err := os.ReadFile(filepath.Join(root, path))
		if err != nil {
			return nil, errors.Wrap(err, "reading the IDL")
		}
		parsed, err := Parse(path, source)
		if err == nil && len(parsed) == 0 { // more likely an accident than a wish to drop its part of the ABI
			err = Errorf(Pos{File: path, Line: 1, Column: 1}, "the file defines nothing")
		}
		definitions, problems = append(definitions, parsed...), append(problems, err)
	}
	if len(problems) == 0 {
		return nil, errors.Newf("%s has no .webidl file", filepath.Join(root, folder))
	}
	return definitions, errors.Join(problems...)
}
