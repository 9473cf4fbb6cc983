// What is particular to Windows.
#include <windows.h>

#include <tlhelp32.h>

// fixture.h has its own use for these names.
#undef TEXT
#undef near
#undef far
#include "fixture.h"

CASE(calls_for_other_processes_are_not_supported) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  niso_handle out = UNTOUCHED;
  int32_t fd;
  FAILS(NISO_NOT_SUPPORTED_ERROR, "other processes", niso_message_port_listen(dom, TEXT("socket"), NULL, &out));
  FAILS(NISO_NOT_SUPPORTED_ERROR, "other processes", niso_message_port_connect(dom, TEXT("socket"), &out));
  FAILS(NISO_NOT_SUPPORTED_ERROR, "other processes", niso_message_port_from_fd(dom, 4, &out));
  FAILS(NISO_NOT_SUPPORTED_ERROR, "other processes", niso_message_port_to_fd(dom, ports.far, &fd));
  FAILS(NISO_NOT_SUPPORTED_ERROR, "signal", niso_defer_signal(2));
  CHECK_EQ(out, UNTOUCHED);
  OK(niso_flush_all(0));
  trace_port(dom, ports.far);
  send_text(dom, ports.near, "still here");
  drain(dom);
  CHECK_TRACE("still here");
}

static int count_threads(void) {
  int count = 0;
  THREADENTRY32 thread = {.dwSize = sizeof thread};
  HANDLE list = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
  for (bool more = Thread32First(list, &thread); more; more = Thread32Next(list, &thread)) count += thread.th32OwnerProcessID == GetCurrentProcessId();
  CloseHandle(list);
  return count;
}

CASE(the_runtime_starts_on_first_use_and_leaves_the_process_as_it_was) {
  int threads = count_threads();
  SetErrorMode(0);
  CHECK(SetEnvironmentVariableA("GOMEMLIMIT", "a typo"));
  new_dom();
  CHECK(count_threads() > threads);
  CHECK_EQ(GetErrorMode(), 0);
}

static LONG CALLBACK note_and_go_on(EXCEPTION_POINTERS* exception) {
  trace("%lx", exception->ExceptionRecord->ExceptionCode);
  return EXCEPTION_CONTINUE_EXECUTION;
}

static void raise_own_exception(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused, (void)dom, (void)event;
  RaiseException(0xe0000001, 0, 0, NULL);
}

CASE(an_exception_in_a_listener_is_the_hosts) {
  AddVectoredExceptionHandler(0, note_and_go_on);
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, raise_own_exception, NULL, NULL));
  send_text(dom, ports.near, "");
  drain(dom);
  CHECK_TRACE("e0000001");
}

static LONG CALLBACK end_well(EXCEPTION_POINTERS* exception) {
  CHECK_EQ(exception->ExceptionRecord->ExceptionCode, EXCEPTION_ACCESS_VIOLATION);
  return TerminateProcess(GetCurrentProcess(), 0);
}

static void crash(void* unused, niso_dom* dom, niso_handle event) {
  (void)unused, (void)dom, (void)event;
  *(volatile char*)unreadable() = 1;
}

// Windows finds the filter by unwinding through niso's frames.
CASE(a_crash_in_a_listener_reaches_the_hosts_filter) {
  SetUnhandledExceptionFilter(end_well);
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  OK(niso_message_port_set_onmessage(dom, ports.far, crash, NULL, NULL));
  send_text(dom, ports.near, "");
  drain(dom);
  CHECK(!"the listener has crashed");
}
