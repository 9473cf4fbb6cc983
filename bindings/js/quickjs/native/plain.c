// What the binding's JS calls of plain.h: the PlainCodec of ../../src/agent.js.
#include "plain.h"

#include <stdlib.h>
#include <string.h>

// Most messages fit the stack. One that is too large to send is left to the JS, which says so.
enum { FIRST_BYTES = 1024, MOST_BYTES = NISO_MAX_MESSAGE_SIZE };

uint8_t* growing_reserve(growing* self, size_t count) {
  if (count > self->capacity - self->length) {
    if (count > MOST_BYTES - self->length) return NULL;
    size_t capacity = self->length + count + self->capacity;
    if (capacity > MOST_BYTES) capacity = MOST_BYTES;
    uint8_t* larger = realloc(self->is_allocated ? self->bytes : NULL, capacity);
    if (!larger) return NULL;
    if (!self->is_allocated) memcpy(larger, self->bytes, self->length);
    self->bytes = larger, self->capacity = capacity, self->is_allocated = true;
  }
  self->length += count;
  return self->bytes + self->length - count;
}

void growing_free(growing* self) {
  if (self->is_allocated) free(self->bytes);
}

// The numbers are those of Route in ../../src/posting.js.
static int32_t send_on(int route, niso_dom* dom, niso_handle self, const growing* message) {
  switch (route) {
    case 0: return niso_message_port_send(dom, self, message->bytes, message->length, NULL, 0);
    case 1: return niso_worker_send(dom, self, message->bytes, message->length, NULL, 0);
    case 2: return niso_dedicated_worker_global_scope_send(dom, self, message->bytes, message->length, NULL, 0);
    default: return niso_broadcast_channel_send(dom, self, message->bytes, message->length);
  }
}

// post_plain(route, handle, value, objectPrototype, isSpecial)
static host_value post_plain(host_call* call) {
  uint8_t first_bytes[FIRST_BYTES];
  growing message = GROWING_IN(first_bytes);
  int route = (int)host_to_number(call, host_argument(call, 0));
  niso_handle handle = (niso_handle)host_to_number(call, host_argument(call, 1));
  bool is_plain = !host_failed(call) && plain_write(call->agent, host_argument(call, 2), host_argument(call, 3), host_argument(call, 4), &message);
  int32_t status = is_plain ? send_on(route, host_dom(call), handle, &message) : NISO_OK;
  growing_free(&message);
  if (status != NISO_OK) glue_throw(call, status);
  return host_from_bool(call, is_plain);
}

// The last three arguments of both functions below are objectPrototype, arrayPrototype and otherwise.
static host_value read_or_give_up(host_call* call, niso_bytes bytes) {
  JSValue value;
  bool is_plain = !host_failed(call) && plain_read(call->agent, bytes, host_argument(call, 1), host_argument(call, 2), &value);
  return is_plain ? call_keep(call, value) : host_argument(call, 3);
}

// read_plain(bytes, ...)
static host_value read_plain(host_call* call) { return read_or_give_up(call, host_to_bytes(call, host_argument(call, 0))); }

// clone_plain(value, ..., isSpecial)
static host_value clone_plain(host_call* call) {
  uint8_t first_bytes[FIRST_BYTES];
  growing message = GROWING_IN(first_bytes);
  bool is_plain = plain_write(call->agent, host_argument(call, 0), host_argument(call, 1), host_argument(call, 4), &message);
  host_value clone = read_or_give_up(call, (niso_bytes){message.bytes, is_plain ? message.length : 0});
  growing_free(&message);
  return clone;
}

const glue_function plain_functions[] = {{"post_plain", post_plain}, {"read_plain", read_plain}, {"clone_plain", clone_plain}, {NULL, NULL}};
