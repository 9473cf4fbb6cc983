/* `refusals CASE` goes past one limit, prints each refusal, and checks that nothing was lost. */
#include <sys/mman.h>

#include "support.h"

enum { GIB = 1 << 30, MAX_TRANSFER = 1 << 20, MAX_DEPTH = 10000 };

static niso_dom* dom;
static channel ports;

static void show(int32_t status) { printf("%s: %s\n", niso_status_name(status), status ? niso_last_error() : ""); }

/* Reading this memory would end the process. */
static void* untouchable(size_t size) {
  void* memory = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  CHECK(memory != MAP_FAILED);
  return memory;
}

static void message_size(void) {
  niso_bytes huge = {untouchable(GIB + 1), GIB + 1};
  niso_handle cargo = new_channel(dom).near, broadcast;
  OK(niso_broadcast_channel_new(dom, "b", 1, &broadcast));
  show(niso_message_port_send(dom, ports.near, huge.ptr, huge.len, &cargo, 1));
  show(niso_message_port_send_batch(dom, ports.near, (niso_bytes[]){{(const uint8_t*)"x", 1}, huge}, 2));
  show(niso_broadcast_channel_send(dom, broadcast, huge.ptr, huge.len));
  OK(niso_message_port_send(dom, new_channel(dom).near, NULL, 0, &cargo, 1));
}

static void list_length(void) {
  size_t count = (1 << 25) + 1;
  show(niso_message_port_send(dom, ports.near, NULL, 0, untouchable(count * sizeof(niso_handle)), count));
}

static void transfer_list(void) {
  niso_handle cargo = new_channel(dom).near, *list = malloc((MAX_TRANSFER + 1) * sizeof *list);
  for (size_t i = 0; i <= MAX_TRANSFER; i++) list[i] = cargo;
  show(niso_message_port_send(dom, ports.near, NULL, 0, list, MAX_TRANSFER + 1));
  show(niso_message_port_send_with_attachments(dom, ports.near, NULL, 0, list, 1, calloc(MAX_TRANSFER + 1, sizeof(niso_attachment)), MAX_TRANSFER + 1));
  OK(niso_message_port_send(dom, new_channel(dom).near, NULL, 0, list, 1));
}

static void nesting(void) {
  enum { FAR_PAST = 100 * MAX_DEPTH };
  niso_bytes bytes;
  niso_value* tree;
  OK(niso_value_encode(nested_arrays(MAX_DEPTH), &bytes));
  OK(niso_value_decode(bytes.ptr, bytes.len, &tree));
  show(niso_value_encode(nested_arrays(MAX_DEPTH + 1), &bytes));
  char* text = memset(malloc(FAR_PAST), '[', FAR_PAST);
  show(niso_value_from_json(text, FAR_PAST, &bytes));
  memcpy(memset(text, '\'', FAR_PAST), "\xff\x0f", 2); /* each quote opens a Set */
  show(niso_value_decode((uint8_t*)text, FAR_PAST, &tree));
}

static void claimed_size(void) {
  for (const char* tag = "AB\"c"; *tag; tag++) { /* an array, a buffer and two strings */
    const uint8_t claim[] = {0xff, 0x0f, (uint8_t)*tag, 0xfe, 0xff, 0xff, 0xff, 0x07};
    niso_value* tree;
    show(niso_value_decode(claim, sizeof claim, &tree));
  }
}

static void fill_queue(size_t size) {
  channel full = new_channel(dom);
  uint8_t* message = calloc(1, size + 1);
  uint64_t waiting;
  int32_t status;
  while ((status = niso_message_port_send(dom, full.near, message, size, NULL, 0)) == NISO_OK) continue;
  show(status);
  OK(niso_message_port_get_buffered_amount(dom, full.near, &waiting));
  CHECK(waiting == GIB / (size + 8) * (size + 8));
}

static void queue_of_empty_messages(void) { fill_queue(0); }
static void queue_of_awkward_messages(void) { fill_queue(2049); }
static void queue_of_large_messages(void) { fill_queue((1 << 20) + 1); }

static void handles(void) {
  niso_handle last;
  int32_t status;
  while ((status = niso_event_target_new(dom, &last)) == NISO_OK) continue;
  show(status);
  OK(niso_release(dom, last));
  OK(niso_event_target_new(dom, &last));
}

static void doms(void) {
  niso_dom* last;
  int32_t status;
  while ((status = niso_dom_new(NULL, &last)) == NISO_OK) continue;
  show(status);
  OK(niso_dom_free(last));
  OK(niso_dom_new(NULL, &last));
}

int main(int argc, char** argv) {
#define CASE(name) {#name, name}
  static const struct { const char* name; void (*run)(void); } cases[] = {
      CASE(message_size), CASE(list_length), CASE(transfer_list), CASE(nesting), CASE(claimed_size), CASE(handles), CASE(doms),
      CASE(queue_of_empty_messages), CASE(queue_of_awkward_messages), CASE(queue_of_large_messages)};
  CHECK(argc == 2);
  ports = new_channel(dom = new_dom());
  for (size_t i = 0; i < COUNT(cases); i++)
    if (strcmp(argv[1], cases[i].name) == 0) cases[i].run();

  /* No refused message has arrived, and the channel still works. */
  size_t received = 0;
  OK(niso_message_port_send(dom, ports.near, NULL, 0, NULL, 0));
  OK(niso_message_port_set_onmessage(dom, ports.far, count_event, &received, NULL));
  OK(niso_dom_run(dom, 0, NULL));
  CHECK(received == 1);
  fprintf(stderr, "%ld MiB at most\n", status_kib("VmHWM:") >> 10);
}
