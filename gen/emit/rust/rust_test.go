package rust

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/gen/abi"
	"niso/gen/model"
	"niso/gen/webidl"
	"niso/internal/testkit"
)

// The forms that the real IDL does not use yet.
const everyForm = `
enum Mood { "", "a\éb" };
callback Judge = long (DOMString word, ArrayBuffer bytes, Tally? tally, double weight);
dictionary Bounds { long low = -5; long? high = null; required boolean strict; required float ratio; };
dictionary TallyInit {
  Mood mood = "a\éb"; DOMString? note = null; Bounds bounds = {}; sequence<octet> seeds = [];
  double whole = 2; float small = .5e-7; unrestricted double floor = -Infinity; Tally? ref = null; any type;
};
interface Tally {
  constructor(optional TallyInit init = {});
  const unsigned long long MOST = 0xFFFFFFFFFFFFFFFF;
  const long long LEAST = -0x8000000000000000;
  const unrestricted float UNKNOWN = NaN;
  const boolean YES = true;
  readonly attribute long? high;
  attribute Judge? judge;
  undefined add(sequence<long> fn, optional double super, sequence<object> crate);
  static sequence<DOMString> split(sequence<ArrayBuffer> lines, sequence<Bounds> all);
};
interface Empty {};`

const program = `
#![allow(dead_code, unused_imports)]
mod sys;
use sys::*;

const _: unsafe extern "C" fn(*mut niso_dom, *const niso_bytes, usize, *const *const niso_bounds, usize, *mut niso_strings) -> i32 =
    niso_tally_split;
const _: unsafe extern "C" fn(*mut niso_dom, niso_handle, *mut i32, *mut bool) -> i32 = niso_tally_get_high;
const _: () = {
    let (bounds, init) = (NISO_BOUNDS_DEFAULTS, NISO_TALLY_INIT_DEFAULTS);
    assert!(bounds.low == -5 && bounds.high.is_null() && !bounds.strict && bounds.ratio == 0.0);
    assert!(init.whole == 2.0 && init.small == 0.5e-7 && init.floor == f64::NEG_INFINITY && init.ref_ == 0);
    assert!(init.mood.len == NISO_MOOD_A__B.len() && NISO_MOOD_EMPTY.is_empty() && init.type_.ptr.is_null());
    assert!(NISO_TALLY_MOST == u64::MAX && NISO_TALLY_LEAST == i64::MIN && NISO_TALLY_UNKNOWN.is_nan() && NISO_TALLY_YES);
};`

func TestEveryFormCompiles(t *testing.T) {
	rustc, dir := testkit.Need(t, "rustc"), t.TempDir()
	definitions, err := webidl.Parse("forms.webidl", []byte(everyForm))
	require.NoError(t, err)
	resolved, err := model.Resolve(definitions)
	require.NoError(t, err)
	layout, err := abi.Layout(resolved, nil)
	require.NoError(t, err)

	require.NoError(t, os.CopyFS(filepath.Join(dir, "sys"), os.DirFS(testkit.Root()+"/bindings/rust/src/sys")))
	require.NoError(t, os.WriteFile(dir+"/sys/idl.gen.rs", declarations(layout), 0o666))
	require.NoError(t, os.WriteFile(dir+"/lib.rs", []byte(program), 0o666))
	testkit.Run(t, dir, rustc, "--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings", "lib.rs")
}
