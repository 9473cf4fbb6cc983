// The part of fixture.h that differs between systems, for Windows.
#include <windows.h>

// fixture.h has its own use for these names.
#undef TEXT
#undef near
#undef far
#include "fixture.h"

static HANDLE handle_of(int fd) { return (HANDLE)(intptr_t)fd; }

static DWORD WINAPI end_after(void* seconds) {
  Sleep(1000 * (DWORD)(uintptr_t)seconds);
  check(HERE, false, "the case hangs");
  return 0;
}

void start_watchdog(unsigned seconds) { CloseHandle(CreateThread(NULL, 0, end_after, (void*)(uintptr_t)seconds, 0, NULL)); }

niso_handle new_server(niso_dom* dom) { return (void)dom, 0; }

bool await_readable(int fd, int timeout_ms) {
  DWORD outcome = WaitForSingleObject(handle_of(fd), timeout_ms < 0 ? INFINITE : (DWORD)timeout_ms);
  CHECK(outcome != WAIT_FAILED);
  return outcome == WAIT_OBJECT_0;
}

void mark_descriptor(int fd) { CHECK(SetHandleInformation(handle_of(fd), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)); }

bool is_still_open(int fd) {
  DWORD flags;
  return GetHandleInformation(handle_of(fd), &flags) && flags & HANDLE_FLAG_INHERIT;
}

bool is_inherited(int fd) {
  DWORD flags;
  CHECK(GetHandleInformation(handle_of(fd), &flags));
  return flags & HANDLE_FLAG_INHERIT;
}

void open_pipe(int ends[2]) {
  HANDLE reader, writer;
  CHECK(CreatePipe(&reader, &writer, NULL, 0));
  ends[0] = (int)(intptr_t)reader;
  ends[1] = (int)(intptr_t)writer;
}

void close_descriptor(int fd) { CHECK(CloseHandle(handle_of(fd))); }
void write_text(int fd, const char* text) { CHECK(WriteFile(handle_of(fd), text, strlen(text), &(DWORD){0}, NULL)); }

size_t read_some(int fd, char* into, size_t room) {
  DWORD size = 0;
  CHECK(ReadFile(handle_of(fd), into, room, &size, NULL) || GetLastError() == ERROR_BROKEN_PIPE);
  return size;
}

void write_to_memory(int fd, size_t offset, char byte) {
  char* view = MapViewOfFile(handle_of(fd), FILE_MAP_WRITE, 0, 0, 0);
  CHECK(view != NULL);
  view[offset] = byte;
  CHECK(UnmapViewOfFile(view));
}

void* unreadable(void) { return VirtualAlloc(NULL, 1, MEM_RESERVE, PAGE_NOACCESS); }

// A section has no name. The suite's buffers are the only ones that can be written, apart from those that the process starts with.
static int count_views(void) {
  int count = 0;
  MEMORY_BASIC_INFORMATION region;
  for (char* at = NULL; VirtualQuery(at, &region, sizeof region); at += region.RegionSize)
    count += region.Type == MEM_MAPPED && region.Protect == PAGE_READWRITE;
  return count;
}

static int first_views;

__attribute__((constructor)) static void count_first_views(void) { first_views = count_views(); }

int count_mappings(const char* kind) { return (void)kind, count_views() - first_views; }

const char* find_system_leak(void) { return count_mappings(SHARED_MEMORY) > 0 ? "a shared buffer" : NULL; }
