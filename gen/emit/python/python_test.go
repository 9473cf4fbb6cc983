package python

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"niso/gen/abi"
	"niso/gen/cdecl"
	"niso/gen/emit"
	"niso/gen/model"
	"niso/gen/webidl"
	"niso/internal/testkit"
)

const everyForm = `
enum Mood { "calm", "très cross?" };
callback Judge = long (DOMString word, ArrayBuffer bytes, Tally? tally, double weight);
dictionary Bounds { long low = -5; long? high = null; boolean from = true; unrestricted double far = -Infinity; };
dictionary TallyInit { Mood mood = "calm"; Bounds bounds = {}; sequence<Bounds> all = []; sequence<octet> seeds = []; };
interface Tally {
  constructor(optional TallyInit init = {});
  const unsigned long long MOST = 0xFFFFFFFFFFFFFFFF;
  const long long LEAST = -9223372036854775808;
  readonly attribute long? high;
  attribute Judge? judge;
  sequence<DOMString> split(sequence<ArrayBuffer> lines, sequence<object> extras, optional float factor);
  static sequence<ArrayBuffer> pack(sequence<Bounds> all, sequence<boolean> flags);
};`

const probe = `
import ctypes
from niso.raw import idl
bounds = idl.niso_bounds()
print(bounds.struct_size, bounds.low, bool(bounds.high), bounds.from_, bounds.far)
print(bytes(idl.niso_tally_init().mood), idl.NISO_TALLY_MOST, idl.NISO_TALLY_LEAST)
print(*[value.decode() for name, value in vars(idl).items() if name.startswith("NISO_MOOD")])
print(idl.niso_judge_fn._restype_ is ctypes.c_int32, "niso_strings_free" in vars(idl.Library))
`

func TestEveryFormImports(t *testing.T) {
	python, root := testkit.Need(t, "python3"), t.TempDir()
	definitions, err := webidl.Parse("case.webidl", []byte(everyForm))
	require.NoError(t, err)
	resolved, err := model.Resolve(definitions)
	require.NoError(t, err)
	layout, err := abi.Layout(resolved, nil)
	require.NoError(t, err)
	declared, err := cdecl.Load(testkit.Root())
	require.NoError(t, err)

	const source = "bindings/python/src"
	require.NoError(t, os.CopyFS(filepath.Join(root, source), os.DirFS(filepath.Join(testkit.Root(), source))))
	require.NoError(t, os.WriteFile(filepath.Join(root, source, "niso/__init__.py"), nil, 0o666)) // the real one needs a build
	require.NoError(t, os.WriteFile(filepath.Join(root, idlPath), idlModule(&emit.Input{ABI: layout, C: declared}), 0o666))
	assert.Equal(t, []string{
		"40 -5 False True -inf",
		"b'calm' 18446744073709551615 -9223372036854775808",
		"calm très cross?",
		"True True",
		"",
	}, strings.Split(testkit.Run(t, filepath.Join(root, source), python, "-X", "utf8", "-c", probe), "\n"))
}
