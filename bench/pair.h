// A channel between two doms, for the benchmarks of niso.
#pragma once
#include <niso.h>

#include "bench.h"

typedef struct { niso_dom* dom; niso_handle port; uint64_t sent, received; } end;

static inline void open_channel(niso_dom* dom, niso_handle* port1, niso_handle* port2) {
  niso_handle channel;
  MUST(!niso_message_channel_new(dom, &channel));
  MUST(!niso_message_channel_get_port1(dom, channel, port1) && !niso_message_channel_get_port2(dom, channel, port2));
  MUST(!niso_release(dom, channel));
}

static inline void open_ends_with(const niso_dom_options* options, end* a, end* b) {
  niso_handle far;
  uint64_t ticket;
  MUST(!niso_dom_new(options, &a->dom) && !niso_dom_new(options, &b->dom));
  open_channel(a->dom, &a->port, &far);
  MUST(!niso_message_port_export(a->dom, far, &ticket) && !niso_message_port_import(b->dom, ticket, &b->port));
}

static inline void open_ends(end* a, end* b) { open_ends_with(NULL, a, b); }

static inline void close_ends(end* a, end* b) { MUST(!niso_dom_free(a->dom) && !niso_dom_free(b->dom)); }

static inline void send_numbered(niso_dom* dom, niso_handle port, uint64_t* sent) {
  uint64_t message[8] = {(*sent)++};
  MUST(!niso_message_port_send(dom, port, (const uint8_t*)message, sizeof message, NULL, 0));
}

static inline void count_message(void* received, niso_dom* dom, niso_handle event) {
  niso_bytes data;
  MUST(!niso_message_event_get_data(dom, event, &data) && data.len >= 8);
  check_order(received, data.ptr);
}

static inline void count_messages(niso_dom* dom, niso_handle port, uint64_t* received) {
  MUST(!niso_message_port_set_onmessage(dom, port, count_message, received, NULL));
}

static inline void run_until(niso_dom* dom, const uint64_t* received, uint64_t total) {
  while (*received < total) MUST(!niso_dom_run(dom, -1, NULL));
}
