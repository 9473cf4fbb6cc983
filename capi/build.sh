#!/bin/sh
# Builds libniso. Make, the Rust crate and the planted faults all build it through this script, so
# the flags of the Go build are written only here.
#
#   sh capi/build.sh shared|static OUTPUT [more flags for go build]
#
# OUTPUT is an absolute path, or one from the repository's root. GO, CC and AR name those commands. NISO_OVERLAY may have
# members for the map of `go build -overlay`, each followed by a comma. NISO_GODEBUG may have settings to build in, since the
# library ignores GODEBUG. NISO_PORTABLE=1 gives Linux the back end of macOS and the BSDs.
set -eu
cd "$(dirname "$0")/.."
kind=$1 output=$2
shift 2
go=${GO:-go} cc=${CC:-cc}

refuse() {
  echo "$0: $1" >&2
  exit 2
}

[ "$kind" = static ] || [ "$kind" = shared ] || refuse "the kind of library is shared or static, not $kind"

# Go builds for what the C compiler does.
macros=$($cc -dM -E - </dev/null)
case $macros in
*"__SIZEOF_POINTER__ 4"*) refuse "niso needs a 64-bit target, and $cc compiles for 32 bits" ;;
*"define __aarch64__ "*) GOARCH=arm64 ;;
*"define __x86_64__ "*) GOARCH=amd64 ;;
*) GOARCH=$("$go" env GOARCH) ;;
esac
case $macros in
*"define __ANDROID__ "* | *"define __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__ "*)
  refuse "on Android and iOS niso is a Go package only: see docs/platforms.md"
  ;;
*"define __linux__ "*) GOOS=linux ;;
*"define __APPLE__ "*) GOOS=darwin ;;
*"define __FreeBSD__ "*) GOOS=freebsd ;;
*"define _WIN32 "*) GOOS=windows ;;
*) refuse "Go cannot make a C library for the system that $cc compiles for: see docs/platforms.md" ;;
esac
export GOOS GOARCH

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
  edits=$(sh capi/goruntime/overlay.sh "$GOROOT" "$scratch" "$GOOS" "$GOARCH")
  printf '{"Replace": {%s%s}}\n' "${NISO_OVERLAY:-}" "${edits%,}" >"$scratch/overlay.json"

  # Go's cache does not see a header outside the package, but it does see the flags.
  header_sum=$(cksum <include/niso.h | cut -d' ' -f1)
  # Functions are packed closely, here and in Go, since most are short.
  export CGO_CPPFLAGS="${CGO_CPPFLAGS:-} -DNISO_HEADER_SUM=$header_sum -falign-functions=4"
  # The runtime gets its threads from capi/threads.c.
  [ "$GOOS" = windows ] || CGO_CPPFLAGS="$CGO_CPPFLAGS -Dpthread_create=nisort_create_thread"
  # Go would preempt by signal, shrink the stacks that signal handlers need, and keep counting the cores.
  settings=asyncpreemptoff=1,gcshrinkstackoff=1,updatemaxprocs=0${NISO_GODEBUG:+,$NISO_GODEBUG}
  # core/clone/doc.go explains the first tag. The name of a generic function would spell out the structs that it is for.
  "$GOROOT/bin/go" build -trimpath -buildvcs=false -tags "libniso,libniso_runtime${NISO_PORTABLE:+,niso_portable}" -overlay "$scratch/overlay.json" \
    -gcflags=all=-d=maxshapelen=40 -buildmode=c-archive \
    -ldflags "-funcalign=4 -E runtime.guestIdle -X runtime.godebugDefault=$settings" "$@" -o "$scratch/go.a" ./capi
}

# Makes one object that shows only niso's functions, so a program can link another Go archive too.
merge_objects() {
  # No unwinder of C's gets past the Go frames that cgo's stubs lead to, so their tables would only take room.
  tool objcopy -R .eh_frame "$(grep -l _cgoexp_ "$scratch"/parts/0*.o)"
  tool ld -r -d -o "$scratch/niso.o" "$scratch"/parts/*.o
  tool objcopy --wildcard --keep-global-symbol='niso_*' "$scratch/niso.o"
  rm "$scratch"/parts/*
  mv "$scratch/niso.o" "$scratch/parts"
}

link_elf() {
  linker=-Wl,-soname,libniso.so.0,-z,nodelete,-z,relro,-z,now,-Bsymbolic,--build-id,--version-script=capi/exports.map
  if can_pack_relocations; then
    linker=$linker,-z,pack-relative-relocs
  fi
  # shellcheck disable=SC2086 # these flags are a list
  $cc -shared -pthread "$linker" ${CGO_LDFLAGS:-} -o "$output" "$scratch"/parts/*.o
}

# The import library goes beside the DLL. MinGW's own libraries are linked in, so it needs only those of Windows.
link_dll() {
  { echo "LIBRARY niso.dll" && echo EXPORTS && tool nm -g --defined-only "$scratch"/parts/*.o | awk '$3 ~ /^niso_/ { print $3 }'; } >"$scratch/niso.def"
  # shellcheck disable=SC2086 # these flags are a list
  $cc -shared -static -pthread -Wl,--out-implib,"$(dirname "$output")/libniso.dll.a" ${CGO_LDFLAGS:-} -o "$output" \
    "$scratch/niso.def" "$scratch"/parts/*.o -lsynchronization
}

# Apple's linker has no flag against unloading, but never unloads a library that has thread-local variables.
link_dylib() {
  echo '_niso_*' >"$scratch/exports"
  # shellcheck disable=SC2086 # these flags are a list
  $cc -dynamiclib -Wl,-install_name,@rpath/libniso.0.dylib -Wl,-exported_symbols_list,"$scratch/exports" ${CGO_LDFLAGS:-} \
    -o "$output" "$scratch"/parts/*.o
}

build_archive "$@"
mkdir "$scratch/parts"
(cd "$scratch/parts" && tool ar x ../go.a)
rm -f "$output"
case $GOOS in
darwin) ;; # which has no objcopy
# Merging would spoil the tables by which Windows unwinds the stack. This section would have Go's hidden functions exported.
windows) for part in "$scratch"/parts/*.o; do tool objcopy -R .drectve "$part"; done ;;
*) merge_objects ;;
esac
case $kind-$GOOS in
static-darwin) ${AR:-ar} rcs "$output" "$scratch"/parts/*.o ;;
static-*) tool ar rcsD "$output" "$scratch"/parts/*.o ;;
shared-darwin) link_dylib ;;
shared-windows) link_dll ;;
shared-*) link_elf ;;
esac
