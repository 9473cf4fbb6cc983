// Package docs runs the examples in the documentation.
package docs

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

var (
	codeBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")
	codeSpan  = regexp.MustCompile("`[^`\n]*`")
	prints    = regexp.MustCompile(`(?://|#) prints: (.*\n)`)
	link      = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// A runner runs one example, saved in a directory of its own, and returns its output.
var runners = map[string]func(t *testing.T, dir, source string) string{
	"c":   compiledWith("cc"),
	"cpp": compiledWith("c++", "-std=c++17"),
	"js": func(t *testing.T, dir, source string) string {
		node := testkit.Need(t, "node")
		testkit.Addon(t)
		require.NoError(t, os.Mkdir(dir+"/node_modules", 0o777))
		require.NoError(t, os.Symlink(testkit.Root(), dir+"/node_modules/niso"))
		testkit.Make(t, "node_modules/.tools")
		require.NoError(t, os.Symlink(testkit.Root()+"/node_modules/comlink", dir+"/node_modules/comlink"))
		require.NoError(t, os.WriteFile(dir+"/package.json", []byte(`{"type": "module"}`), 0o666))
		if code, _ := os.ReadFile(filepath.Join(dir, source)); strings.Contains(string(code), "python3") {
			testkit.Need(t, "python3")
			testkit.Make(t, "python")
		}
		return testkit.Run(t, dir, "env", "PYTHONPATH="+testkit.Root()+"/build/python/site", node, source)
	},
	"bash": func(t *testing.T, dir, source string) string {
		testkit.Need(t, "node")
		testkit.Make(t, "command")
		return testkit.Run(t, dir, "env", "PATH="+testkit.Root()+"/build/bin:"+os.Getenv("PATH"), testkit.Need(t, "bash"), "-e", source)
	},
	"go": func(t *testing.T, dir, _ string) string {
		testkit.Run(t, dir, "go", "mod", "init", "example")
		testkit.Run(t, dir, "go", "mod", "edit", "-require=niso@v0.0.0", "-replace=niso="+testkit.Root())
		testkit.Run(t, dir, "cp", testkit.Root()+"/go.sum", ".")
		return testkit.Run(t, dir, "env", "CGO_ENABLED=0", "go", "run", "-mod=mod", ".")
	},
}

func compiledWith(compiler string, flags ...string) func(t *testing.T, dir, source string) string {
	return func(t *testing.T, dir, source string) string {
		library := testkit.Library(t)
		code, err := os.ReadFile(filepath.Join(dir, source))
		require.NoError(t, err)
		arguments := slices.Concat(flags, []string{"-Wall", "-Wextra", "-Werror", source, "-I" + testkit.Root() + "/include", "-L" + library})
		if usesQuickJS(string(code)) {
			arguments = slices.Concat(arguments, []string{"-lniso-quickjs"}, testkit.QuickJS(t))
		}
		testkit.Run(t, dir, testkit.Need(t, compiler), append(arguments, "-lniso", "-Wl,-rpath,"+library)...)
		return testkit.Run(t, dir, "./a.out")
	}
}

func read(t *testing.T, patterns ...string) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range patterns {
		paths, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			pages[path] = string(text)
		}
	}
	return pages
}

func usesQuickJS(code string) bool { return strings.Contains(code, "<niso_quickjs.h>") }

// takesLongToBuild holds for C++ and sobek, which compile for seconds, and for QuickJS, which has to be fetched.
func takesLongToBuild(language, code string) bool {
	return language == "cpp" || usesQuickJS(code) || strings.Contains(code, "grafana/sobek")
}

func TestExamplesPrintWhatTheySay(t *testing.T) {
	runExamples(t, func(language, code string) bool { return !takesLongToBuild(language, code) })
}

func TestSlowExamplesPrintWhatTheySay_Matrix(t *testing.T) { runExamples(t, takesLongToBuild) }

func runExamples(t *testing.T, wanted func(language, code string) bool) {
	found := 0
	for path, text := range read(t, "../README.md", "*.md") {
		for n, block := range codeBlock.FindAllStringSubmatch(text, -1) {
			language, code := block[1], block[2]
			if runners[language] == nil || !wanted(language, code) {
				continue
			}
			found++
			t.Run(fmt.Sprintf("%s block %d", filepath.Base(path), n+1), func(t *testing.T) {
				var want strings.Builder
				for _, line := range prints.FindAllStringSubmatch(code, -1) {
					want.WriteString(line[1])
				}
				require.NotZero(t, want.Len(), "the example has no `// prints:` comment")
				dir, source := t.TempDir(), "example."+language
				require.NoError(t, os.WriteFile(filepath.Join(dir, source), []byte(code), 0o666))
				assert.Equal(t, want.String(), runners[language](t, dir, source))
			})
		}
	}
	require.NotZero(t, found)
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, text := range read(t, "../README.md", "*.md", "api/*.md") {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(text, ""), ""), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(path), match[1]))
			assert.NoError(t, err, path)
		}
	}
}
