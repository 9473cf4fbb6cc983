// A ticket moves a port to another dom, once.
#include <stdatomic.h>

#include "fixture.h"

static uint64_t export_port(niso_dom* dom, niso_handle port) {
  uint64_t ticket;
  OK(niso_message_port_export(dom, port, &ticket));
  OK(niso_release(dom, port));
  return ticket;
}

static void import_and_read(void* ticket) {
  niso_dom* dom = new_dom();
  niso_handle port;
  OK(niso_message_port_import(dom, *(uint64_t*)ticket, &port));
  CHECK_EQ(drain(dom), 0);
  trace_port(dom, port);
  drain(dom);
}

CASE(a_ticket_carries_the_backlog_to_another_thread_and_outlives_its_dom) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  send_text(dom, ports.near, "before");
  uint64_t ticket = export_port(dom, ports.far);
  send_text(dom, ports.near, "after");
  OK(niso_dom_free(dom));
  on_another_thread(import_and_read, &ticket);
  CHECK_TRACE("before after <close>");
}

CASE(an_unused_ticket_holds_its_port_until_it_is_discarded) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  trace_port(dom, ports.near);
  uint64_t ticket = export_port(dom, ports.far);
  CHECK_EQ(drain(dom), 0);
  OK(niso_message_port_discard_ticket(dom, ticket));
  drain(dom);
  CHECK_TRACE("<close>");
}

CASE(a_used_or_invented_ticket_is_refused) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  uint64_t tickets[] = {export_port(dom, ports.near), export_port(dom, ports.far), 0, 1, UINT64_MAX};
  niso_handle port;
  OK(niso_message_port_import(dom, tickets[0], &port));
  OK(niso_message_port_discard_ticket(dom, tickets[1]));
  port = UNTOUCHED;
  for (size_t i = 0; i < COUNT(tickets); i++) {
    FAILS(NISO_INVALID_STATE_ERROR, "used already", niso_message_port_import(dom, tickets[i], &port));
    FAILS(NISO_INVALID_STATE_ERROR, "used already", niso_message_port_discard_ticket(dom, tickets[i]));
  }
  CHECK_EQ(port, UNTOUCHED);
}

CASE(a_failed_export_keeps_the_port_and_a_failed_import_the_ticket) {
  niso_dom *dom = new_dom(), *freed = new_dom();
  OK(niso_dom_free(freed));
  pair ports = new_pair(dom);
  send_text(dom, ports.near, "kept");
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_message_port_export(dom, ports.far, NULL));
  uint64_t ticket = export_port(dom, ports.far);
  niso_handle port;
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_message_port_import(dom, ticket, NULL));
  FAILS(NISO_INVALID_STATE_ERROR, "freed", niso_message_port_import(freed, ticket, &port));
  import_and_read(&ticket);
  CHECK_TRACE("kept");
}

CASE(a_detached_or_closed_port_cannot_be_exported) {
  niso_dom* dom = new_dom();
  pair ports = new_pair(dom);
  uint64_t ticket;
  OK(niso_message_port_export(dom, ports.far, &ticket));
  OK(niso_message_port_close(dom, ports.near));
  ticket = UNTOUCHED;
  FAILS(NISO_DATA_CLONE_ERROR, "transferred", niso_message_port_export(dom, ports.far, &ticket));
  FAILS(NISO_DATA_CLONE_ERROR, "closed", niso_message_port_export(dom, ports.near, &ticket));
  CHECK_EQ(ticket, UNTOUCHED);
}

static uint64_t contested[500];
static atomic_int winners[COUNT(contested)];
static pthread_barrier_t starting_line;

static void import_all(void* unused) {
  (void)unused;
  niso_dom* dom = new_dom();
  pthread_barrier_wait(&starting_line);
  for (size_t i = 0; i < COUNT(contested); i++) {
    niso_handle port;
    int32_t status = niso_message_port_import(dom, contested[i], &port);
    CHECK(status == NISO_OK || status == NISO_INVALID_STATE_ERROR);
    winners[i] += status == NISO_OK;
  }
}

CASE(of_two_threads_with_one_ticket_one_gets_the_port) {
  niso_dom* dom = new_dom();
  for (size_t i = 0; i < COUNT(contested); i++) contested[i] = export_port(dom, new_pair(dom).far);
  pthread_barrier_init(&starting_line, NULL, 2);
  pthread_t rival = start_thread(import_all, NULL);
  import_all(NULL);
  join_thread(rival);
  for (size_t i = 0; i < COUNT(contested); i++) CHECK_EQ(winners[i], 1);
}
