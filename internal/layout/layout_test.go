package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

// layers has the folders from the top down. A package belongs to the deepest that it is in.
var layers = []string{"cmd", "bindings", "capi", "core", "core/internal", "core/internal/link", "core/internal/attachment", "core/internal/queue", "core/internal/sys"}

// leaves may be imported by any layer, and import none.
var leaves = []string{"niso/core/internal/each", "niso/core/internal/phrase", "niso/core/internal/status"}

// layerOf returns -1 for a package that is in no layer, such as a tool or another module's.
func layerOf(path string) int {
	if slices.Contains(leaves, path) {
		return len(layers)
	}
	for i, layer := range slices.Backward(layers) {
		if strings.HasPrefix(path+"/", "niso/"+layer+"/") {
			return i
		}
	}
	return -1
}

// list returns the words that the template yields for each package of the module, by its path.
func list(t *testing.T, template string) map[string][]string {
	packages := map[string][]string{}
	for line := range strings.Lines(testkit.Run(t, testkit.Root(), "go", "list", "-f", "{{.ImportPath}} "+template, "./...")) {
		words := strings.Fields(line)
		packages[words[0]] = words[1:]
	}
	require.Contains(t, packages, "niso/core/internal/queue")
	return packages
}

func TestImportsPointOneWay(t *testing.T) {
	for path, imports := range list(t, `{{join .Imports " "}}`) {
		for _, imported := range imports {
			if layerOf(imported) >= 0 {
				assert.LessOrEqual(t, layerOf(path), layerOf(imported), "%s imports %s", path, imported)
			}
		}
	}
}

func TestLinksKnowTheirTransportOnlyByItsInterface(t *testing.T) {
	imports := list(t, `{{join .Imports " "}}`)["niso/core/internal/link"]
	assert.Contains(t, imports, "niso/core/internal/link/transport")
	assert.NotContains(t, imports, "niso/core/internal/link/unixsock")
	assert.NotContains(t, imports, "syscall")
}

func TestTheLibraryNeedsNoOtherModule(t *testing.T) {
	for _, dependency := range list(t, `{{join .Deps " "}}`)["niso/capi"] {
		host, _, _ := strings.Cut(dependency, "/")
		assert.NotContains(t, host, ".", dependency)
	}
}

func TestAHeaderOfIfOrSwitchOnlyDeclares(t *testing.T) {
	files := token.NewFileSet()
	for path, names := range list(t, `{{join .GoFiles " "}} {{join .CgoFiles " "}}`) {
		for _, name := range names {
			file, err := parser.ParseFile(files, filepath.Join(testkit.Root(), strings.TrimPrefix(path, "niso"), name), nil, 0)
			require.NoError(t, err)
			for node := range ast.Preorder(file) {
				if header := headerOf(node); header != nil {
					assignment, _ := header.(*ast.AssignStmt)
					assert.True(t, assignment != nil && assignment.Tok == token.DEFINE, "%s: put the effect on its own line", files.Position(header.Pos()))
				}
			}
		}
	}
}

func headerOf(node ast.Node) ast.Stmt {
	switch node := node.(type) {
	case *ast.IfStmt:
		return node.Init
	case *ast.SwitchStmt:
		return node.Init
	}
	return nil
}
