package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/cockroachdb/errors"
)

// An Engine is a program that runs the page host.
type Engine struct {
	Name    string   `json:"-"`
	Version string   `json:"version"`
	Globals []string `json:"globals"` // what the language itself defines in a fresh realm
	command []string
}

// commands holds, by engine, how to start the page host of the repository at project.
var commands = map[string]func(project string) []string{
	"node": func(project string) []string {
		return []string{
			cmp.Or(os.Getenv("NODE"), "node"),
			"--expose-gc", "--experimental-vm-modules", "--no-warnings", filepath.Join(project, "wpt/host/node.js"),
		}
	},
	"quickjs": func(project string) []string {
		return []string{filepath.Join(project, "build/bin/wpt-quickjs"), filepath.Join(project, "build/wpt/quickjs.js")}
	},
	"quickjs-ng": func(project string) []string {
		return []string{filepath.Join(project, "build/quickjs-ng/bin/wpt-quickjs"), filepath.Join(project, "build/wpt/quickjs.js")}
	},
	"sobek": func(project string) []string {
		return []string{filepath.Join(project, "build/bin/wpt-sobek"), filepath.Join(project, "build/wpt/sobek.js")}
	},
}

// FindEngine asks the named engine to describe itself. project is the root of niso's repository.
func FindEngine(ctx context.Context, project, name string) (Engine, error) {
	if commands[name] == nil {
		return Engine{}, errors.Newf("there is no page host for the engine %q", name)
	}
	engine := Engine{Name: name, command: commands[name](project)}
	var complaint tail
	cmd := engine.start(ctx, "describe")
	cmd.Stderr = &complaint
	description, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(description, &engine)
	}
	if err != nil {
		return Engine{}, errors.Newf("%s could not start the page host: %v\n%s", engine.command[0], err, &complaint)
	}
	return engine, nil
}

// Has reports whether the engine defines a global of the language, such as Float16Array.
func (e Engine) Has(global string) bool { return slices.Contains(e.Globals, global) }

func (e Engine) start(ctx context.Context, argument string) *exec.Cmd {
	return exec.CommandContext(ctx, e.command[0], slices.Concat(e.command[1:], []string{argument})...)
}
