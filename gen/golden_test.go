package main

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"niso/gen/cdecl"
	"niso/gen/emit/header"
)

var update = flag.Bool("update", false, "rewrite the want/ sections of the cases in testdata")

const wantPrefix = "want/"

func readArchive(t *testing.T, path string) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	require.NoError(t, err)
	return archive
}

func unpack(t *testing.T, root string, archive *txtar.Archive) {
	t.Helper()
	for _, file := range archive.Files {
		if !strings.HasPrefix(file.Name, wantPrefix) {
			path := filepath.Join(root, file.Name)
			require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
			require.NoError(t, os.WriteFile(path, file.Data, 0o666))
		}
	}
}

// miniature returns a repository with a core that has no interfaces, and the case's files.
func miniature(t *testing.T, archive *txtar.Archive) string {
	t.Helper()
	root := t.TempDir()
	unpack(t, root, readArchive(t, "testdata/miniature.txtar"))
	unpack(t, root, archive)
	return root
}

// eachCase compares each want/ section of each case with what produce returns for its name.
func eachCase(t *testing.T, pattern string, produce func(t *testing.T, root string) map[string]string) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive := readArchive(t, path)
			got, compared := produce(t, miniature(t, archive)), 0
			for i, file := range archive.Files {
				if name, wanted := strings.CutPrefix(file.Name, wantPrefix); wanted {
					require.Contains(t, got, name)
					if *update {
						archive.Files[i].Data = []byte(got[name])
					}
					assert.Equal(t, string(archive.Files[i].Data), got[name], name)
					compared++
				}
			}
			require.NotZero(t, compared, "the case has no want/ section")
			if *update {
				require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o666))
			}
		})
	}
}

func snapshot(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(root, path))
		files[path] = string(content)
		return err
	}))
	return files
}

func TestOutput(t *testing.T) {
	eachCase(t, "testdata/golden/*.txtar", func(t *testing.T, root string) map[string]string {
		require.NoError(t, run(root, false))
		input, err := load(root)
		require.NoError(t, err)
		files := snapshot(t, root)
		files["declarations"] = header.Declarations(input.ABI)
		files["sections"] = header.Sections(input.C)
		return files
	})
}

func TestErrorsAreLocatedAndTouchNothing(t *testing.T) {
	eachCase(t, "testdata/errors/*.txtar", func(t *testing.T, root string) map[string]string {
		before := snapshot(t, root)
		err := run(root, false)
		require.Error(t, err)
		assert.Equal(t, before, snapshot(t, root))
		return map[string]string{"errors": err.Error() + "\n"}
	})
}

func TestCommittedFilesAreFresh(t *testing.T) {
	require.NoError(t, run("..", true))
}

func TestEveryDeclarationIsDocumented(t *testing.T) {
	input, err := load("..")
	require.NoError(t, err)
	for _, i := range input.Model.Interfaces {
		assert.NotEmpty(t, i.Doc.Text, i.Pos)
		for _, member := range i.Members {
			assert.NotEmpty(t, member.Doc.Text, member.Pos)
		}
	}
	for _, declaration := range cdecl.All[cdecl.Declaration](input.C) {
		if _, isGroup := declaration.(*cdecl.Group); !isGroup {
			assert.NotEmpty(t, declaration.Common().Doc.Text, declaration.Common().Pos)
		}
	}
	for _, f := range input.C.Functions() {
		assert.NotEmpty(t, f.Doc.Text, f.Pos)
	}
}

func TestStaleAndOrphanedFiles(t *testing.T) {
	root := miniature(t, readArchive(t, "testdata/golden/inheritance.txtar"))
	require.NoError(t, run(root, false))
	require.NoError(t, run(root, true))
	require.NoError(t, os.WriteFile(filepath.Join(root, "docs/api/notes.md"), []byte("by hand\n"), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(root, "idl/case.webidl"), []byte("interface Shape {};"), 0o666))

	err := run(root, true)
	require.ErrorContains(t, err, "include/niso.h")
	require.ErrorContains(t, err, "docs/api/Circle.md")
	assert.FileExists(t, filepath.Join(root, "docs/api/Circle.md"))

	require.NoError(t, run(root, false))
	assert.NoFileExists(t, filepath.Join(root, "docs/api/Circle.md"))
	assert.FileExists(t, filepath.Join(root, "docs/api/notes.md"))
}

func TestByteOrderMarkAndCRLFChangeNoOutput(t *testing.T) {
	archive := readArchive(t, "testdata/golden/inheritance.txtar")
	plain, err := generate(miniature(t, archive))
	require.NoError(t, err)

	idl := &archive.Files[slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == "idl/case.webidl" })]
	idl.Data = []byte("\ufeff" + strings.ReplaceAll(string(idl.Data), "\n", "\r\n"))
	windows, err := generate(miniature(t, archive))
	require.NoError(t, err)
	assert.Equal(t, plain, windows)
}
