#!/bin/sh
# Builds libniso. Make, the Rust crate and the planted faults all build it through this script, so
# the flags of the Go build are written only here.
#
#   sh capi/build.sh shared|static OUTPUT [more flags for go build]
#
# OUTPUT is an absolute path, or one from the repository's root. GO and CC name those commands. NISO_OVERLAY may have
# members for the map of `go build -overlay`, each followed by a comma. NISO_GODEBUG may have settings to build in, since the
# library ignores GODEBUG.
set -eu
cd "$(dirname "$0")/.."
kind=$1 output=$2
shift 2
go=${GO:-go} cc=${CC:-cc}
case $kind in
static | shared) ;;
*)
  echo "$0: the kind of library is shared or static, not $kind" >&2
  exit 2
  ;;
esac

# Go builds for what the C compiler does.
macros=$($cc -dM -E - </dev/null)
case $macros in
*"__SIZEOF_POINTER__ 4"*)
  echo "$0: niso needs a 64-bit target, and $cc compiles for 32 bits" >&2
  exit 2
  ;;
*"define __aarch64__ "*) export GOARCH="${GOARCH:-arm64}" ;;
*"define __x86_64__ "*) export GOARCH="${GOARCH:-amd64}" ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The binary tools that go with the compiler, which may be a cross compiler.
tool() {
  name=$1
  shift
  "$($cc -print-prog-name="$name")" "$@"
}

# Packed relocations save a tenth of the file, and of the memory at load. They need glibc 2.36, and a linker that has them.
can_pack_relocations() {
  printf '#include <features.h>\n#if !__GLIBC_PREREQ(2, 36)\n#error\n#endif\n' | $cc -E - >/dev/null 2>&1 &&
    tool ld --help | grep -q pack-relative-relocs
}

build_archive() {
  # The sources may lie inside a user's Go workspace or git repository. GOWORK and -buildvcs keep those out of the build.
  export CGO_ENABLED=1 GOWORK=off
  # Go refuses an overlay on a toolchain that it has downloaded itself, but not on a link to that.
  root=$("$go" env GOROOT)
  export GOROOT="$scratch/go" GOTOOLCHAIN=local
  ln -s "$root" "$GOROOT"
  edits=$(sh capi/goruntime/overlay.sh "$GOROOT" "$scratch")
  printf '{"Replace": {%s%s}}\n' "${NISO_OVERLAY:-}" "$edits" >"$scratch/overlay.json"

  # Go's cache does not see a header outside the package, but it does see the flags.
  header_sum=$(cksum <include/niso.h | cut -d' ' -f1)
  # The runtime gets its threads from capi/threads.c. Functions are packed closely, here and in Go, since most are short.
  export CGO_CPPFLAGS="${CGO_CPPFLAGS:-} -DNISO_HEADER_SUM=$header_sum -Dpthread_create=nisort_create_thread -falign-functions=4"
  # Go would preempt by signal, shrink the stacks that signal handlers need, and keep counting the cores.
  settings=asyncpreemptoff=1,gcshrinkstackoff=1,updatemaxprocs=0${NISO_GODEBUG:+,$NISO_GODEBUG}
  # core/clone/doc.go explains the first tag. The name of a generic function would spell out the structs that it is for.
  "$GOROOT/bin/go" build -trimpath -buildvcs=false -tags libniso,libniso_runtime -overlay "$scratch/overlay.json" \
    -gcflags=all=-d=maxshapelen=40 -buildmode=c-archive -ldflags "-funcalign=4 -X runtime.godebugDefault=$settings" "$@" -o "$scratch/go.a" ./capi
}

# Makes one object that shows only niso's functions, so a program can link another Go archive too. It does not start
# the runtime when it is loaded: capi/start.c does that, on first use.
merge_objects() {
  entry=_rt0_$("$GOROOT/bin/go" env GOARCH)_linux_lib
  mkdir "$scratch/parts"
  (cd "$scratch/parts" && tool ar x ../go.a)
  tool objcopy -R .init_array --redefine-sym "$entry=nisort_go_entry" --globalize-symbol=nisort_go_entry "$scratch/parts/go.o"
  tool ld -r -d -o "$scratch/niso.o" "$scratch"/parts/*.o
  tool objcopy --wildcard --keep-global-symbol='niso_*' "$scratch/niso.o"
}

build_archive "$@"
merge_objects
rm -f "$output"
if [ "$kind" = static ]; then
  tool ar rcsD "$output" "$scratch/niso.o"
else
  linker=-Wl,-soname,libniso.so.0,-z,nodelete,-z,relro,-z,now,-Bsymbolic,--build-id,--version-script=capi/exports.map
  if can_pack_relocations; then
    linker=$linker,-z,pack-relative-relocs
  fi
  # shellcheck disable=SC2086 # these flags are a list
  $cc -shared -pthread "$linker" ${CGO_LDFLAGS:-} -o "$output" "$scratch/niso.o"
fi
