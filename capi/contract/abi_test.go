package contract

import (
	"debug/elf"
	"flag"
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

const abiFile = "capi/contract/testdata/abi.txt"

var grow = flag.Bool("grow", false, "add what is new in niso.h to "+abiFile)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.Join(testkit.Root(), path))
	require.NoError(t, err)
	return string(text)
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return c == '\n' })
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(fact string) bool { return slices.Contains(some, fact) })
}

func TestTheHeaderKeepsEveryPromise(t *testing.T) {
	promised, facts := lines(read(t, abiFile)), describe(t, read(t, "include/niso.h"))
	require.Empty(t, without(promised, facts), "niso.h has changed or lost these, which would break compiled programs")
	if *grow {
		require.NoError(t, os.WriteFile(filepath.Join(testkit.Root(), abiFile), []byte(strings.Join(facts, "\n")+"\n"), 0o644))
		return
	}
	assert.Empty(t, without(facts, promised), "these are new; promise them with `go test ./capi/contract -grow`")
}

func TestTheCheckTellsAChangeFromGrowth(t *testing.T) {
	header := read(t, "include/niso.h")
	promised := describe(t, header)
	for name, edit := range map[string]struct{ from, to, broken string }{
		"a function removed":     {"int32_t niso_dom_wake(niso_dom* dom);", "", "function niso_dom_wake "},
		"a parameter widened":    {"niso_flush_all(int32_t", "niso_flush_all(int64_t", "function niso_flush_all "},
		"a result changed":       {"int32_t niso_dom_close(", "bool niso_dom_close(", "function niso_dom_close "},
		"a callback changed":     {"(*niso_wake_fn)(void* userdata", "(*niso_wake_fn)(int why, void* userdata", "type niso_wake_fn "},
		"a status renumbered":    {"NISO_BUSY_ERROR 5", "NISO_BUSY_ERROR 50", "constant NISO_BUSY_ERROR "},
		"an enumerator moved":    {"NISO_VALUE_MAP = 10", "NISO_VALUE_MAP = 100", "constant NISO_VALUE_MAP "},
		"a handle narrowed":      {"uint64_t niso_handle;", "uint32_t niso_handle;", "type niso_handle "},
		"a field inserted":       {"  niso_wake_fn wake;", "  void* extra; niso_wake_fn wake;", "field niso_dom_options.wake "},
		"a fixed struct grown":   {"} niso_attachment;", "void* extra; } niso_attachment;", "size niso_attachment "},
		"a union grown":          {"    uint32_t index;", "    uint32_t index; char extra[24];", "size niso_value"},
		"a field put in padding": {"  niso_bytes detail;", "  bool extra; niso_bytes detail;", "padding niso_custom_event_init "},

		"a function added":     {"void niso_adopt_signal_handlers(void);", "void niso_adopt_signal_handlers(void);\nvoid niso_extra(void);", ""},
		"a status added":       {"#define NISO_OK 0", "#define NISO_EXTRA_ERROR 99\n#define NISO_OK 0", ""},
		"an option appended":   {"} niso_dom_options;", "uint64_t extra; } niso_dom_options;", ""},
		"a reserved byte used": {"bool capture;\n  uint8_t reserved[7];", "bool capture, extra; uint8_t reserved[6];", ""},
	} {
		t.Run(name, func(t *testing.T) {
			require.Contains(t, header, edit.from)
			facts := describe(t, strings.Replace(header, edit.from, edit.to, 1))
			if edit.broken != "" {
				assert.Contains(t, strings.Join(without(promised, facts), "\n"), edit.broken)
				return
			}
			assert.Empty(t, without(promised, facts))
			assert.Len(t, without(facts, promised), 1)
		})
	}
}

func TestTheLibraryExportsEveryPromisedFunction(t *testing.T) {
	library, err := elf.Open(filepath.Join(testkit.Library(t), "libniso.so.0"))
	require.NoError(t, err)
	defer func() { assert.NoError(t, library.Close()) }()
	symbols, err := library.DynamicSymbols()
	require.NoError(t, err)
	var promised, exported []string
	for _, symbol := range symbols {
		if symbol.Section != elf.SHN_UNDEF {
			exported = append(exported, symbol.Name)
		}
	}
	for _, fact := range lines(read(t, abiFile)) {
		if words := strings.Fields(fact); words[0] == "function" {
			promised = append(promised, words[1])
		}
	}
	require.NotEmpty(t, promised)
	assert.Empty(t, without(promised, exported))
}

func TestEveryPackageHasTheLibrarysVersion(t *testing.T) {
	library, program := testkit.Library(t), filepath.Join(t.TempDir(), "version")
	testkit.Run(t, "testdata", testkit.Need(t, "gcc"), "-I"+filepath.Join(testkit.Root(), "include"), "version.c", "-o", program,
		"-L"+library, "-lniso", "-Wl,-rpath,"+library)
	version := testkit.Run(t, "", program)
	for path, pattern := range map[string]string{
		"include/niso.h":           `#define NISO_VERSION "(.*)"`,
		"package.json":             `"version": "(.*)"`,
		"bindings/rust/Cargo.toml": `(?m)^version = "(.*)"`,
	} {
		match := regexp.MustCompile(pattern).FindStringSubmatch(read(t, path))
		require.NotNil(t, match, path)
		assert.Equal(t, version, match[1], path)
	}
}
