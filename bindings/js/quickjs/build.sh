#!/bin/sh
# Builds libniso-quickjs.a for one engine. Make and the Rust crate both build it through this script.
#
#   sh bindings/js/quickjs/build.sh OUTPUT INCLUDE [ENGINE...]
#
# INCLUDE is the folder of quickjs.h. ENGINE is what a program for this machine links to get that engine: libraries, or sources and
# their flags. With it the archive holds the binding as bytecode, and without it as source, which each process then parses.
# Paths are absolute, or from the repository's root. GO, CC, CFLAGS and AR are as for make, and HOST_CC compiles for this machine.
set -eu
cd "$(dirname "$0")/../../.."
output=$1 include=$2
shift 2
cc=${CC:-cc}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The sources may lie inside a user's Go workspace or git repository, and the target may be another machine.
GOWORK=off GOOS='' GOARCH='' CGO_ENABLED=0 "${GO:-go}" build -buildvcs=false -o "$scratch/bundle" ./bindings/js/bundle
"$scratch/bundle" quickjs "$scratch/binding.js" "$scratch/codec.js"
[ $# -eq 0 ] || ${HOST_CC:-cc} -isystem "$include" bindings/js/quickjs/precompile/main.c "$@" -pthread -o "$scratch/precompile"
for part in "$scratch/binding" "$scratch/codec"; do
  code=$part.js
  [ $# -eq 0 ] || { code=$part.bytecode && "$scratch/precompile" <"$part.js" >"$code"; }
  "$scratch/bundle" embed "$code" "$part.c"
done

case $($cc -dM -E - </dev/null) in
*"define _WIN32 "*) echo "$0: the QuickJS host needs a Unix system" >&2 && exit 2 ;;
*"define __APPLE__ "*) local_calls= ;;
*) local_calls=-fno-semantic-interposition ;;
esac

# One object, in which only the public names are left for a program's own to clash with. macOS has no objcopy to hide the others.
# shellcheck disable=SC2086 # these flags are a list
$cc ${CFLAGS:--O2} -std=gnu11 -fPIC -Iinclude -isystem "$include" -Ibindings/js/glue -Ibindings/js/quickjs/native $local_calls \
  -r -nostdlib bindings/js/glue/*.c bindings/js/quickjs/native/*.c "$scratch/binding.c" "$scratch/codec.c" -o "$scratch/niso-quickjs.o"
[ -z "$local_calls" ] || "$($cc -print-prog-name=objcopy)" --wildcard --keep-global-symbol='niso_quickjs_*' "$scratch/niso-quickjs.o"
${AR:-ar} rcs "$scratch/archive.a" "$scratch/niso-quickjs.o"
mv "$scratch/archive.a" "$output"
