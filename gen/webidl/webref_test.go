package webidl

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// webrefDirectory holds the IDL of every specification of the web platform.
const webrefDirectory = "../../node_modules/@webref/idl"

func TestWebref(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(webrefDirectory, "*.idl"))
	require.NoError(t, err)
	if len(paths) == 0 {
		const missing = "@webref/idl is not installed at " + webrefDirectory + "; run npm ci"
		if os.Getenv("CI") != "" {
			t.Fatal(missing)
		}
		t.Skip(missing)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			source := string(content)
			definitions := mustParse(t, source)

			printed := printAll(definitions)
			assert.Equal(t, printed, printAll(mustParse(t, printed)), "printing is stable")
			assert.Equal(t, canonicalTokens(t, source), canonicalTokens(t, printed), "nothing is dropped")

			windows := byteOrderMark + strings.ReplaceAll(source, "\n", "\r\n")
			assert.Equal(t, definitions, mustParse(t, windows), "a BOM and CRLF change nothing")

			commented := mustParse(t, withCommentsEverywhere(t, source))
			erasePositions(reflect.ValueOf(definitions))
			erasePositions(reflect.ValueOf(commented))
			assert.Equal(t, definitions, commented, "comments change nothing")
		})
	}
}

func mustTokenize(t *testing.T, source string) []token {
	t.Helper()
	tokens, err := tokenize("a.idl", []byte(source))
	require.Nil(t, err)
	return tokens
}

// canonicalTokens leaves out what the printer is free to respell: underscores
// that escape no keyword, an enumeration's trailing comma, "async iterable".
func canonicalTokens(t *testing.T, source string) []string {
	t.Helper()
	var texts []string
	for _, current := range mustTokenize(t, source) {
		last := len(texts) - 1
		switch {
		case current.text == "}" && texts[last] == ",":
			texts[last] = "}"
		case current.text == "iterable" && texts[last] == "async":
			texts[last] = "async_iterable"
		default:
			texts = append(texts, unescape(current.text))
		}
	}
	return texts
}

func withCommentsEverywhere(t *testing.T, source string) string {
	t.Helper()
	const comments = "/* \"};\r\n/// é */// /* interface\r\n/**/"
	return byteOrderMark + comments + join(mustTokenize(t, source), comments, func(current token) string {
		if current.doc == "" {
			return current.text
		}
		return "/// " + strings.ReplaceAll(current.doc, "\n", "\r\n/// ") + "\r\n" + current.text
	})
}

func erasePositions(value reflect.Value) {
	switch {
	case value.Type() == reflect.TypeFor[Pos]():
		value.SetZero()
	case value.Kind() == reflect.Pointer && !value.IsNil():
		erasePositions(value.Elem())
	case value.Kind() == reflect.Slice:
		for i := range value.Len() {
			erasePositions(value.Index(i))
		}
	case value.Kind() == reflect.Struct:
		for i := range value.NumField() {
			erasePositions(value.Field(i))
		}
	}
}
