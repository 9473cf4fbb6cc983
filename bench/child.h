// A second process for a benchmark: this program again, with one argument more and a socket as its standard input.
#pragma once
#include <niso.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "bench.h"

extern char** environ;

static inline bool is_child(int argc, char** argv) { return strcmp(argv[argc - 1], "child") == 0; }

// Returns this side of the socket. In the child it starts nothing.
static inline int join_other_process(int argc, char** argv) {
  if (is_child(argc, argv)) return 0;
  int pair[2];
  pid_t child;
  char* arguments[8] = {0};
  posix_spawn_file_actions_t actions;
  memcpy(arguments, argv, (size_t)argc * sizeof *argv);
  arguments[argc] = "child";
  MUST(!socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair));
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pair[1], 0);
  MUST(!posix_spawn(&child, argv[0], &actions, NULL, arguments, environ));
  close(pair[1]);
  return pair[0];
}

// Returns the nanoseconds that one call of step takes.
static inline double time_rounds(void (*step)(void), int count) {
  double rounds[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    double start = now();
    for (int i = 0; i < count; i++) step();
    rounds[round] = (now() - start) / count;
  }
  return median_after_warm_up(rounds);
}
