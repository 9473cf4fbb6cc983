// Chains of any length end without recursion. They run on a small stack, which recursion would overflow.
#include "fixture.h"

enum { DEPTH = 20000 };

static niso_dom* dom;

static void on_a_small_stack(void* (*run)(void*)) {
  pthread_attr_t attributes;
  pthread_t thread;
  CHECK_EQ(pthread_attr_init(&attributes), 0);
  CHECK_EQ(pthread_attr_setstacksize(&attributes, 256 << 10), 0);
  CHECK_EQ(pthread_create(&thread, &attributes, run, NULL), 0);
  join_thread(thread);
}

static void* close_nested_ports(void* unused) {
  dom = new_dom();
  pair innermost = new_pair(dom);
  trace_port(dom, innermost.near);
  niso_handle nest = innermost.far;
  for (int i = 0; i < DEPTH; i++) {
    pair around = new_pair(dom);
    send_port(dom, around.near, "", nest);
    OK(niso_release(dom, nest));
    OK(niso_release(dom, around.near));
    nest = around.far;
  }
  CHECK_EQ(drain(dom), 0);
  OK(niso_message_port_close(dom, nest));
  drain(dom);
  CHECK_TRACE("<close>");
  return unused;
}

CASE(closing_20000_nested_ports_reaches_the_innermost) { on_a_small_stack(close_nested_ports); }

static int drops;

static void release_next(void* next) {
  drops++;
  if (next) OK(niso_release(dom, (niso_handle)(uintptr_t)next));
}

static niso_handle new_chain_of_targets(void) {
  dom = new_dom();
  niso_handle head = 0;
  for (int i = 0; i < DEPTH; i++) {
    niso_handle target = new_target(dom);
    OK(niso_event_target_add_event_listener(dom, target, TEXT("x"), trace_word, (void*)(uintptr_t)head, release_next, NULL));
    head = target;
  }
  return head;
}

static void* release_chain(void* unused) {
  niso_handle head = new_chain_of_targets();
  OK(niso_release(dom, head));
  CHECK_EQ(drops, DEPTH);
  return unused;
}

CASE(a_chain_of_20000_drops_each_release_the_next) { on_a_small_stack(release_chain); }

static void* free_chain(void* unused) {
  new_chain_of_targets();
  OK(niso_dom_free(dom));
  CHECK_EQ(drops, DEPTH);
  return unused;
}

CASE(freeing_a_dom_ends_a_chain_of_20000_drops) { on_a_small_stack(free_chain); }

static void* close_chain_of_attachments(void* unused) {
  dom = new_dom();
  niso_handle head = 0;
  for (int i = 0; i < DEPTH; i++) {
    pair ports = new_pair(dom);
    niso_attachment next = {(void*)(uintptr_t)head, release_next};
    OK(niso_message_port_send_with_attachments(dom, ports.near, NULL, 0, NULL, 0, &next, 1));
    head = ports.far;
  }
  OK(niso_message_port_close(dom, head));
  CHECK_EQ(drops, DEPTH);
  return unused;
}

CASE(a_chain_of_20000_attachments_each_release_the_next_port) { on_a_small_stack(close_chain_of_attachments); }
