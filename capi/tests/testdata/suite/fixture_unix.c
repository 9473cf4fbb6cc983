// The part of fixture.h that differs between systems, for Linux.
#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

extern char** environ;

const char* server_path(void) {
  static char path[64];
  if (!path[0]) snprintf(path, sizeof path, "%sniso-suite-%d", getenv("NISO_PORTABLE") ? "/tmp/" : "@", (int)getpid());
  return path;
}

niso_handle new_server(niso_dom* dom) {
  niso_handle server;
  OK(niso_message_port_listen(dom, TEXT(server_path()), NULL, &server));
  return server;
}

void start_watchdog(unsigned seconds) { alarm(seconds); }

bool await_readable(int fd, int timeout_ms) {
  struct pollfd watch = {.fd = fd, .events = POLLIN};
  CHECK(poll(&watch, 1, timeout_ms) >= 0);
  CHECK_EQ(watch.revents & ~POLLIN, 0);
  return watch.revents == POLLIN;
}

void mark_descriptor(int fd) { CHECK(is_still_open(fd)); }
bool is_still_open(int fd) { return fcntl(fd, F_GETFD) != -1; }
bool is_inherited(int fd) { return fcntl(fd, F_GETFD) != FD_CLOEXEC; }

void open_pipe(int ends[2]) { CHECK_EQ(pipe(ends), 0); }
void close_descriptor(int fd) { CHECK_EQ(close(fd), 0); }
void write_text(int fd, const char* text) { CHECK_EQ(write(fd, text, strlen(text)), strlen(text)); }
size_t read_some(int fd, char* into, size_t room) {
  ssize_t size = read(fd, into, room);
  CHECK(size >= 0);
  return size;
}

void write_to_memory(int fd, size_t offset, char byte) { CHECK_EQ(pwrite(fd, &byte, 1, offset), 1); }

void* unreadable(void) {
  void* page = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(page != MAP_FAILED);
  return page;
}

// A child has the socket to its parent as its standard input.
niso_handle start_child(niso_dom* dom, const char* fault, pid_t* child) {
  int sockets[2];
  niso_handle port;
  posix_spawn_file_actions_t actions;
  CHECK_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets), 0);
  CHECK_EQ(posix_spawn_file_actions_init(&actions), 0);
  CHECK_EQ(posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO), 0);
  char self[4096] = "", *command[] = {getenv("NISO_TEST_EMULATOR"), self, (char*)fault, NULL}, **first = command + !*command;
  CHECK(readlink("/proc/self/exe", self, sizeof self - 1) > 0);
  CHECK_EQ(posix_spawn(child, *first, &actions, NULL, first, environ), 0);
  posix_spawn_file_actions_destroy(&actions);
  close(sockets[1]);
  OK(niso_message_port_from_fd(dom, sockets[0], &port));
  return port;
}

niso_handle parent_port(niso_dom* dom) {
  niso_handle port;
  OK(niso_message_port_from_fd(dom, STDIN_FILENO, &port));
  return port;
}

void await_success(pid_t child) {
  int status;
  CHECK_EQ(waitpid(child, &status, 0), child);
  CHECK_EQ(status, 0);
}

int count_descriptors(const char* kind) {
  int count = 0;
  DIR* directory = opendir("/proc/self/fd");
  for (struct dirent* entry; (entry = readdir(directory));) {
    char target[256] = "";
    count += readlinkat(dirfd(directory), entry->d_name, target, sizeof target - 1) > 0 && strstr(target, kind);
  }
  closedir(directory);
  return count;
}

int count_mappings(const char* kind) {
  int count = 0;
  FILE* maps = fopen("/proc/self/maps", "r");
  for (char line[512]; fgets(line, sizeof line, maps);) count += strstr(line, kind) != NULL;
  fclose(maps);
  return count;
}

// The portable back end has pipes where Linux has eventfds. Unlike the suite's own, they do not block.
static int count_own_pipes(void) {
  int count = 0;
  struct stat file;
  for (int fd = STDERR_FILENO + 1; fd < 1024; fd++) count += fstat(fd, &file) == 0 && S_ISFIFO(file.st_mode) && fcntl(fd, F_GETFL) & O_NONBLOCK;
  return count;
}

static int inherited_sockets, inherited_pipes;

__attribute__((constructor)) static void count_inherited(void) {
  inherited_sockets = count_descriptors("socket:");
  inherited_pipes = count_own_pipes();
}

const char* find_system_leak(void) {
  if (count_descriptors("socket:") > inherited_sockets) return "a socket";
  if (count_descriptors(SHARED_MEMORY) + count_mappings(SHARED_MEMORY) > 0) return "a shared buffer";
  if (count_descriptors("[timerfd]") > 0) return "a timer";
  if (count_descriptors("[eventpoll]") > 0) return "a poller";
  return count_descriptors("[eventfd]") + count_own_pipes() > inherited_pipes ? "a dom's descriptor" : NULL;
}
