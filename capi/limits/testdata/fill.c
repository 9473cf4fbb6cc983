/* fill WAY SIZE: fills a queue to its limit with messages of that size, and prints the growth of the process's peak
 * memory as a multiple of the limit. */
#include "support.h"

enum { LIMIT = 16 << 20 };

static niso_dom *dom, *frames[2];
static channel first, second;
static niso_handle worker, window, proxies[2], broadcaster;
static niso_bytes message;
static size_t sent;

static void drop_nothing(void* userdata) { (void)userdata; }
static const niso_attachment attachment = {NULL, drop_nothing};

static int32_t by_port(void) { return niso_message_port_send(dom, first.near, message.ptr, message.len, NULL, 0); }
static int32_t by_batch_of_one(void) { return niso_message_port_send_batch(dom, first.near, &message, 1); }
static int32_t by_worker(void) { return niso_worker_send(dom, worker, message.ptr, message.len, NULL, 0); }
static int32_t by_broadcast(void) { return niso_broadcast_channel_send(dom, broadcaster, message.ptr, message.len); }

static int32_t by_window(void) {
  return niso_window_send(dom, window, message.ptr, message.len, "https://example.com/some/page", NISO_AUTO_LENGTH, NULL, 0);
}

static int32_t by_two_senders(void) {
  return niso_window_proxy_send(frames[sent % 2], proxies[sent % 2], message.ptr, message.len, "*", 1, NULL, 0);
}

/* Two queues fill, and no two consecutive tasks are for the same one. */
static int32_t by_two_ports(void) {
  return niso_message_port_send(dom, sent % 2 ? first.near : second.near, message.ptr, message.len, NULL, 0);
}

static int32_t with_attachment(void) {
  return niso_message_port_send_with_attachments(dom, first.near, message.ptr, message.len, NULL, 0, &attachment, 1);
}

static int32_t with_attachment_at_times(void) { return sent % 2 ? with_attachment() : by_port(); }

static int32_t by_broadcast_with_attachment(void) {
  return niso_broadcast_channel_send_with_attachments(dom, broadcaster, message.ptr, message.len, &attachment, 1);
}

static int32_t by_handing_over(void) {
  return niso_message_port_hand_over(dom, first.near, message.ptr, message.len, NULL, 0, &attachment, 1);
}

static int32_t with_port(void) {
  channel reply = new_channel(dom);
  int32_t status = niso_message_port_send(dom, first.near, message.ptr, message.len, &reply.far, 1);
  if (status != NISO_OK) return status;
  OK(niso_release(dom, reply.near));
  return niso_release(dom, reply.far);
}

/* The sender's other receivers keep up, and one does not. */
static int32_t by_broadcast_to_many(void) {
  static niso_dom* busy;
  if (!busy) {
    niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
    options.origin = (niso_string){"https://example.com", NISO_AUTO_LENGTH};
    OK(niso_dom_new(&options, &busy));
    for (int i = 0; i < 1000; i++) OK(niso_broadcast_channel_new(busy, "news", 4, &(niso_handle){0}));
  }
  OK(niso_dom_run(busy, 0, NULL));
  return by_broadcast();
}

static const struct {
  const char* name;
  int32_t (*send)(void);
  int queues;
} ways[] = {
    {"port", by_port, 1},
    {"batch_of_one", by_batch_of_one, 1},
    {"worker", by_worker, 1},
    {"broadcast", by_broadcast, 1},
    {"window", by_window, 1},
    {"two_senders", by_two_senders, 1},
    {"two_ports", by_two_ports, 2},
    {"attachment", with_attachment, 1},
    {"attachment_at_times", with_attachment_at_times, 1},
    {"broadcast_attachment", by_broadcast_with_attachment, 1},
    {"hand_over", by_handing_over, 1},
    {"transfer", with_port, 1},
    {"broadcast_to_many", by_broadcast_to_many, 1},
};

static void set_up(void) {
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.queue_limit = LIMIT;
  options.origin = (niso_string){"https://example.com", NISO_AUTO_LENGTH};
  OK(niso_dom_new(&options, &dom));
  first = new_channel(dom), second = new_channel(dom);
  OK(niso_message_port_start(dom, first.far));
  OK(niso_message_port_start(dom, second.far));
  OK(niso_worker_create_worker(dom, "", 0, &worker));
  OK(niso_broadcast_channel_new(dom, "news", 4, &broadcaster));
  OK(niso_broadcast_channel_new(dom, "news", 4, &(niso_handle){0}));
  OK(niso_window_create_window(dom, &window));
  uint64_t id;
  OK(niso_window_get_id(dom, window, &id));
  for (int i = 0; i < 2; i++) {
    OK(niso_dom_new_frame(dom, NULL, &frames[i]));
    OK(niso_window_proxy_find_window(frames[i], id, &proxies[i]));
  }
}

int main(int argc, char** argv) {
  CHECK(argc == 3);
  size_t way = 0;
  while (strcmp(ways[way].name, argv[1]) != 0) CHECK(++way < COUNT(ways));
  message.len = strtoul(argv[2], NULL, 10);
  message.ptr = memset(malloc(message.len + 1), 1, message.len);
  set_up();
  long before = status_kib("VmHWM:");
  while (ways[way].send() == NISO_OK) sent++;
  CHECK(niso_last_error_reason() == NISO_REASON_QUEUE_FULL);
  printf("%f\n", (status_kib("VmHWM:") - before) * 1024.0 / LIMIT / ways[way].queues);
}
