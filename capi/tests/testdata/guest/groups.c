// What only C shows of groups: the host's own environment, and siblings that were forked before their first call.
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

static int opened[2], posts[2];

static void run_sibling(bool is_poster) {
  niso_dom* dom = new_dom();
  niso_handle channel = new_broadcast(dom, "news");
  OK(niso_broadcast_channel_set_onmessage(dom, channel, trace_event, NULL, NULL));
  CHECK_EQ(write(opened[1], "", 1), 1);
  if (is_poster) {
    CHECK_EQ(read(posts[0], &(char){0}, 1), 1);
    OK(niso_broadcast_channel_send(dom, channel, BYTES("hello")));
  } else {
    OK(niso_dom_run(dom, -1, NULL));
    CHECK_TRACE("hello");
  }
  OK(niso_dom_free(dom));
  _exit(0);
}

CASE(forked_siblings_meet_in_the_group_that_their_parent_has_named) {
  char name[32];
  snprintf(name, sizeof name, "siblings-%d", (int)getpid());
  CHECK_EQ(setenv("NISO_GROUP", name, 1) | pipe(opened) | pipe(posts), 0);
  for (int i = 0; i < 2; i++) {
    if (fork() == 0) run_sibling(i == 0);
    CHECK_EQ(read(opened[0], &(char){0}, 1), 1);
  }
  CHECK_EQ(write(posts[1], "", 1), 1);
  for (int i = 0, status; i < 2; i++) CHECK_EQ(wait(&status) > 0 && status == 0, true);
}
