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

static inline void open_ends(end* a, end* b) {
  niso_handle far;
  uint64_t ticket;
  MUST(!niso_dom_new(NULL, &a->dom) && !niso_dom_new(NULL, &b->dom));
  open_channel(a->dom, &a->port, &far);
  MUST(!niso_message_port_export(a->dom, far, &ticket) && !niso_message_port_import(b->dom, ticket, &b->port));
}

static inline void close_ends(end* a, end* b) { MUST(!niso_dom_free(a->dom) && !niso_dom_free(b->dom)); }
