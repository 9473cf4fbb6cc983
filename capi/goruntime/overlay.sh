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

# disable FILE SIGNATURE [RESULT] makes a function return at once. The linker then leaves out what only that function needed.
disable() { edit "$1" "func $2 {" "& return ${3:-}"; }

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
disable runtime/traceruntime.go 'traceEnabled() bool' false
disable runtime/traceruntime.go 'traceShuttingDown() bool' false
disable runtime/traceruntime.go 'traceThreadDestroy(mp *m)'
disable runtime/traceruntime.go '(tl traceLocker) ProcStop(pp *p)'
disable runtime/traceallocfree.go '(tl traceLocker) SpanFree(s *mspan)'

# Only GODEBUG, the profiler or a plugin would have these do anything.
disable runtime/proc.go 'schedtrace(detailed bool)'
disable runtime/mcheckmark.go 'checkFinalizersAndCleanups()'
edit runtime/proc.go 'if mp.profilehz != hz {' 'if false {'
disable runtime/type.go 'typelinksinit()'
disable runtime/proc.go 'saveAncestors(callergp *g) *[]ancestorInfo' nil
disable runtime/traceback.go 'printAncestorTraceback(ancestor ancestorInfo)'
disable runtime/mprof.go 'mProf_Malloc(mp *m, p unsafe.Pointer, size uintptr)'
disable runtime/mprof.go 'tryRecordGoroutineProfile(gp1 *g, pcbuf []uintptr, yield func())'
disable runtime/mprof.go '(prof *mLockProfile) recordUnlock(cycles int64)'
disable runtime/mprof.go 'saveblockevent(cycles, rate int64, skip int, which bucketType)'
disable runtime/mprof.go 'saveBlockEventStack(cycles, rate int64, stk []uintptr, which bucketType)'
disable runtime/mprof.go 'mProf_Flush()'
disable runtime/mgcscavenge.go 'printScavTrace(releasedBg, releasedEager uintptr, forced bool)'
disable runtime/mprof.go 'mProf_PostSweep()'
disable runtime/mgcmark_greenteagc.go 'dumpScanStats()'
disable internal/cpu/cpu.go 'processOptions(env string)'
edit runtime/mgc.go 'if debug.gctrace > 0 {' 'if false {'

# These check the compiler and the linker at each start.
disable runtime/runtime1.go 'check()'
disable runtime/symtab.go 'moduledataverify()'

# These serve a debugger's calls into Go, and add the contents of memory to the report of a fatal error.
disable runtime/traceback.go 'printArgs(f funcInfo, argp unsafe.Pointer, pc uintptr)'
disable runtime/debugcall.go 'debugCallCheck(pc uintptr) string' debugCallRuntime
disable runtime/debugcall.go 'debugCallWrap(dispatch uintptr)'
disable runtime/error.go 'printanycustomtype(i any)'
disable runtime/print.go 'printcomplex128(c complex128)'
disable runtime/print.go 'printcomplex64(c complex64)'
disable runtime/hexdump.go 'hexdumpWords(p, len uintptr, mark func(uintptr, hexdumpMarker))'
disable runtime/mgcmark.go 'gcDumpObject(label string, obj, off uintptr)'

# The library ignores GODEBUG, so the standard library has no setting to parse and no use of one to count.
disable internal/godebug/godebug.go 'init()'
disable internal/godebug/godebug.go '(s *Setting) Value() string' '""'
disable internal/godebug/godebug.go '(s *Setting) IncNonDefault()'

edit_for_unix() {
  add niso_guest.go "$PWD/capi/goruntime/guest.go"
  edit "runtime/os_$system.go" 'func libpreinit() {' '& guestPrepare()'

  # No signal reaches Go, so what it would do with one is taken out of the library.
  disable runtime/signal_unix.go 'sighandler(sig uint32, info *siginfo, ctxt unsafe.Pointer, gp *g)'
  disable runtime/signal_unix.go 'sigtrampgo(sig uint32, info *siginfo, ctx unsafe.Pointer)'
  disable runtime/signal_unix.go 'sigprofNonGo(sig uint32, info *siginfo, ctx unsafe.Pointer)'

  # A host's thread keeps its own signal stack, or its lack of one.
  edit runtime/signal_unix.go 'func minitSignalStack() {' '& if getg().m.isextra { return }'

  edit runtime/proc.go 'gp := malg(4096)' 'gp := malg(guestStackSize - stackSystem)'
  edit runtime/stack.go 'func stackalloc(n uint32) stack {' '& if n >= guestStackSize { return guestAllocStack(uintptr(n)) }'
  edit runtime/stack.go 'func stackfree(stk stack) {' '& if stk.hi-stk.lo >= guestStackSize { guestFreeStack(stk); return }'
  edit runtime/mheap.go 'func inHeapOrStack(b uintptr) bool {' '& if guestIsOnStack(b) { return true }'

  edit runtime/proc.go 'func newm(fn func(), pp *p, id int64) {' '& if guestReuseThread(fn != nil, pp, id) { return }'

  # The limit on open files is the host's to raise.
  disable syscall/rlimit.go 'init()'
}

edit_for_linux() {
  add niso_timers.go "$PWD/capi/goruntime/timers.go"
  disable runtime/netpoll_epoll.go 'netpollinit()'
  edit runtime/netpoll_epoll.go 'func netpollBreak() {' '& guestWakeTimer(); return'
  edit runtime/netpoll_epoll.go 'func netpoll(delay int64) (gList, int32) {' '& guestAwaitTimer(delay); return gList{}, 0'

  disable runtime/os_linux.go 'setThreadCPUProfiler(hz int32)' # there is no profiler

  # Go would read the files of its cgroup, and keep them open.
  disable runtime/cgroup_linux.go 'defaultGOMAXPROCSInit()'
  edit runtime/cgroup_linux.go 'if !cgroupOK {' 'if true {'
}

edit_for_windows() {
  # Go would read the host's variables, and take Ctrl-C. The one variable is NISO_PROCESSORS_VARIABLE of capi/system.h.
  edit runtime/os_windows.go 'func goenvs() {' '& envs = []string{"GOMAXPROCS=2"}; return'
  # It would also see exceptions first, and change the whole process's error dialogs, length of paths and priority.
  disable runtime/signal_windows.go 'initExceptionHandler()'
  disable runtime/signal_windows.go 'preventErrorDialogs()'
  disable runtime/os_windows.go 'initLongPathSupport()'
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
