// The part of fixture.h that is about processes.
#include <dirent.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"

extern char** environ;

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

niso_handle await_message(niso_dom* dom, niso_handle port) {
  uint16_t found;
  niso_handle event;
  OK(niso_message_port_wait(dom, port, -1, &found));
  CHECK_EQ(found, NISO_MESSAGE_PORT_WAIT_MESSAGE);
  OK(niso_message_port_receive(dom, port, &event));
  CHECK(event != 0);
  return event;
}

void await_close(niso_dom* dom, niso_handle port) {
  uint16_t found;
  OK(niso_message_port_wait(dom, port, -1, &found));
  CHECK_EQ(found, NISO_MESSAGE_PORT_WAIT_CLOSED);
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
