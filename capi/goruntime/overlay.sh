#!/bin/sh
# Prints the members of a `go build -overlay` map that make Go's runtime a guest in its process. guest.go gives the reasons.
# The installed Go is not changed: the edited copies go into the scratch folder.
#
#   sh capi/goruntime/overlay.sh GOROOT SCRATCH GOOS GOARCH
set -eu
sources=$1/src scratch=$2 system=$3 machine=$4

quote() { printf '"%s"' "$(printf %s "$1" | sed 's/[\\"]/\\&/g')"; }

# edit FILE OLD NEW replaces text that the file has on exactly one line. In NEW, & stands for OLD.
edit() {
  copy=$scratch/$(echo "$1" | tr / -)
  if [ ! -f "$copy" ]; then
    cat "$sources/$1" >"$copy"
    echo "$(quote "$sources/$1"): $(quote "$copy"),"
  fi
  if [ "$(grep -c -F -e "$2" "$copy")" != 1 ]; then
    echo "niso cannot be built with this Go, whose $1 has changed at \"$2\". Set GOTOOLCHAIN=go1.27.0 to use one that works." >&2
    exit 1
  fi
  awk -v old="$2" -v new="$3" 'BEGIN { sub(/&/, old, new) }
    at = index($0, old) { $0 = substr($0, 1, at - 1) new substr($0, at + length(old)) } 1' "$copy" >"$copy.new"
  mv "$copy.new" "$copy"
}

# add FILE SOURCE puts a new file into package runtime.
add() { echo "$(quote "$sources/runtime/$1"): $(quote "$2"),"; }

# The function that runs when the library is loaded does nothing, since build.sh names guestIdle as that. C starts the runtime later.
cat >"$scratch/entry.s" <<END
#include "textflag.h"
TEXT runtime·guestIdle(SB), NOSPLIT|NOFRAME, \$0
	RET
TEXT nisort_go_entry(SB), NOSPLIT|NOFRAME, \$0
	JMP _rt0_${machine}_${system}_lib(SB)
END
printf 'package runtime\n\n//go:cgo_export_static nisort_go_entry\n' >"$scratch/entry.go"
add niso_entry.s "$scratch/entry.s"
add niso_entry.go "$scratch/entry.go"

# Go's monitor thread wakes 50 times in a row whenever a goroutine has blocked, and takes a core from the host each time.
edit runtime/proc.go '} else if idle > 50 {' '} else if idle > 1 {'

# Nothing can turn the tracer on. Saying so takes it out of the library, and its checks out of each call from C.
edit runtime/traceruntime.go 'func traceEnabled() bool {' '& return false'

# Only GODEBUG, the profiler or a plugin would have these do anything.
edit runtime/proc.go 'func schedtrace(detailed bool) {' '& return'
edit runtime/mcheckmark.go 'func checkFinalizersAndCleanups() {' '& return'
edit runtime/proc.go 'if mp.profilehz != hz {' 'if false {'
edit runtime/type.go 'func typelinksinit() {' '& return'

# The library ignores GODEBUG, so the standard library has no setting to parse and no use of one to count.
edit internal/godebug/godebug.go 'func init() {' '& return'
edit internal/godebug/godebug.go 'func (s *Setting) Value() string {' '& return ""'
edit internal/godebug/godebug.go 'func (s *Setting) IncNonDefault() {' '& return'

edit_for_unix() {
  add niso_guest.go "$PWD/capi/goruntime/guest.go"
  edit "runtime/os_$system.go" 'func libpreinit() {' '& guestPrepare()'

  # No signal reaches Go, so what it would do with one is taken out of the library.
  edit runtime/signal_unix.go 'func sighandler(sig uint32, info *siginfo, ctxt unsafe.Pointer, gp *g) {' '& return'

  # A host's thread keeps its own signal stack, or its lack of one.
  edit runtime/signal_unix.go 'func minitSignalStack() {' '& if getg().m.isextra { return }'

  edit runtime/proc.go 'gp := malg(4096)' 'gp := malg(guestStackSize - stackSystem)'
  edit runtime/stack.go 'func stackalloc(n uint32) stack {' '& if n >= guestStackSize { return guestAllocStack(uintptr(n)) }'
  edit runtime/stack.go 'func stackfree(stk stack) {' '& if stk.hi-stk.lo >= guestStackSize { guestFreeStack(stk); return }'
  edit runtime/mheap.go 'func inHeapOrStack(b uintptr) bool {' '& if guestIsOnStack(b) { return true }'

  edit runtime/proc.go 'func newm(fn func(), pp *p, id int64) {' '& if guestReuseThread(fn != nil, pp, id) { return }'

  # The limit on open files is the host's to raise.
  edit syscall/rlimit.go 'func init() {' '& return'
}

edit_for_linux() {
  add niso_timers.go "$PWD/capi/goruntime/timers.go"
  edit runtime/netpoll_epoll.go 'func netpollinit() {' '& return'
  edit runtime/netpoll_epoll.go 'func netpollBreak() {' '& guestWakeTimer(); return'
  edit runtime/netpoll_epoll.go 'func netpoll(delay int64) (gList, int32) {' '& guestAwaitTimer(delay); return gList{}, 0'

  # Go would read the files of its cgroup, and keep them open.
  edit runtime/cgroup_linux.go 'func defaultGOMAXPROCSInit() {' '& return'
  edit runtime/cgroup_linux.go 'if !cgroupOK {' 'if true {'
}

edit_for_windows() {
  # Go would read the host's variables, and take Ctrl-C. The one variable is NISO_PROCESSORS_VARIABLE of capi/system.h.
  edit runtime/os_windows.go 'func goenvs() {' '& envs = []string{"GOMAXPROCS=2"}; return'
  # It would also see exceptions first, and change the whole process's error dialogs, length of paths and priority.
  edit runtime/signal_windows.go 'func initExceptionHandler() {' '& return'
  edit runtime/signal_windows.go 'func preventErrorDialogs() {' '& return'
  edit runtime/os_windows.go 'func initLongPathSupport() {' '& return'
  edit runtime/os_windows.go 'stdcall(_SetProcessPriorityBoost,' 'return; &'
  # Go sets a host's thread up anew on each call, with three system calls, for the sake of preempting and profiling it.
  edit runtime/os_windows.go 'func minit() {' '& if getg().m.isextra { return }'
}

case $system in
linux)
  edit_for_unix
  edit_for_linux
  ;;
windows) edit_for_windows ;;
*) edit_for_unix ;;
esac
