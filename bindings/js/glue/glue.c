// What JS needs beyond the web's interfaces: the functions for doms and handles, and a dom's callbacks.
#include "glue.h"

#include <string.h>
#include <unistd.h>

void glue_throw(host_call* call, int32_t status) {
  host_throw_with_reason(call, niso_status_name(status), niso_last_error(), niso_last_error_reason());
}

static niso_handle handle_argument(host_call* call) { return (niso_handle)host_to_number(call, host_argument(call, 0)); }

#pragma weak host_open_dom

static host_value dom_open(host_call* call) {
  if (host_open_dom) GLUE_TRY(call, host_open_dom(call));
  return host_nothing(call);
}

static host_value dom_new_frame(host_call* call) {
  niso_dom* frame;
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.origin = host_to_string(call, host_argument(call, 0));
  options.no_close_events = !host_to_bool(call, host_argument(call, 1));
  GLUE_TRY(call, niso_dom_new_frame(host_dom(call), &options, &frame));
  return host_from_dom(call, frame);
}

static host_value dom_close(host_call* call) {
  GLUE_TRY(call, niso_dom_close(host_to_dom(call, host_argument(call, 0))));
  return host_nothing(call);
}

static host_value dom_free(host_call* call) {
  GLUE_TRY(call, niso_dom_free(host_to_dom(call, host_argument(call, 0))));
  return host_nothing(call);
}

static host_value dom_report(host_call* call) {
  niso_string json;
  GLUE_TRY(call, niso_dom_report(host_dom(call), &json));
  host_value result = host_from_string(call, json);
  niso_string_free(&json);
  return result;
}

static host_value version(host_call* call) { return host_from_string(call, (niso_string){niso_version(), strlen(niso_version())}); }

static host_value retain(host_call* call) {
  GLUE_TRY(call, niso_retain(host_dom(call), handle_argument(call)));
  return host_nothing(call);
}

static host_value release(host_call* call) {
  GLUE_TRY(call, niso_release(host_dom(call), handle_argument(call)));
  return host_nothing(call);
}

static host_value interface_name(host_call* call) {
  const char* name;
  GLUE_TRY(call, niso_interface_name(host_dom(call), handle_argument(call), &name));
  return host_from_string(call, (niso_string){name, strlen(name)});
}

// Not every runtime will close a descriptor that it did not open.
static host_value close_descriptor(host_call* call) {
  int descriptor = (int)host_to_number(call, host_argument(call, 0));
  if (!host_failed(call)) close(descriptor);
  return host_nothing(call);
}

// lend_data(event) returns a copy of a small message's bytes. With those of a large one it calls back, and returns nothing.
static host_value lend_data(host_call* call) {
  niso_bytes data;
  GLUE_TRY(call, niso_message_event_get_data(host_dom(call), handle_argument(call), &data));
  if (data.len <= GLUE_INBOX_SIZE) return host_from_bytes(call, data);
  host_call* callback = host_begin_callback();
  if (!callback) return host_nothing(call);
  host_invoke(callback, GLUE_READ_DATA, 1, (host_value[]){host_lend_bytes(callback, data)});
  host_end_callback(callback);
  return host_nothing(call);
}

const glue_function glue_functions[] = {
    {"dom_open", dom_open},
    {"dom_new_frame", dom_new_frame},
    {"dom_close", dom_close},
    {"dom_free", dom_free},
    {"dom_report", dom_report},
    {"version", version},
    {"retain", retain},
    {"release", release},
    {"interface_name", interface_name},
    {"close_descriptor", close_descriptor},
    {"lend_data", lend_data},
    {"shared_buffer_new", glue_shared_buffer_new},
    {"descriptor_new", glue_descriptor_new},
    {"hold_copy", glue_hold_copy},
    {"hold_drop", glue_hold_drop},
    {"hold_describe", glue_hold_describe},
    {"hold_to_buffer", glue_hold_to_buffer},
    {"hold_from_buffer", glue_hold_from_buffer},
    {"keep_bytes", glue_keep_bytes},
    {"duplicate_descriptor", glue_duplicate_descriptor},
    {NULL, NULL},
};

static void notify(size_t callback, double first, double second) {
  host_call* call = host_begin_callback();
  if (!call) return;
  host_invoke(call, callback, 2, (host_value[]){host_from_number(call, first), host_from_number(call, second)});
  host_end_callback(call);
}

void glue_drop_callback(void* id) { notify(GLUE_DROP_CALLBACK, (double)(uintptr_t)id, 0); }

static void keep_alive(void* userdata, niso_dom* dom, niso_handle target, bool alive) {
  (void)userdata, (void)dom;
  notify(GLUE_KEEP_ALIVE, (double)target, alive);
}

static void report_error(void* userdata, niso_dom* dom, niso_handle target, niso_handle event) {
  (void)userdata, (void)dom;
  notify(GLUE_REPORT_ERROR, (double)target, (double)event);
}

static bool deserialize(void* userdata, niso_dom* dom, const niso_delivery* delivery) {
  (void)userdata, (void)dom;
  glue_shared* memory = host_shared();
  if (!memory) return false;
  double* shared = memory->numbers;
  shared[GLUE_EVENT] = (double)delivery->event;
  shared[GLUE_TARGET] = (double)delivery->target;
  shared[GLUE_TIME_STAMP] = delivery->time_stamp;
  shared[GLUE_LENGTH] = (double)delivery->data.len;
  shared[GLUE_PORT_COUNT] = (double)delivery->port_count;
  shared[GLUE_ATTACHMENT_COUNT] = (double)delivery->attachment_count;

  // Making a buffer costs more than copying a small message, and less than copying a large one.
  bool is_small = delivery->data.len <= GLUE_INBOX_SIZE;
  if (is_small) memcpy(memory->inbox, delivery->data.ptr, delivery->data.len);
  shared[GLUE_IS_POSTPONED] = is_small && delivery->can_reject_later;
  if (is_small && delivery->can_reject_later) return true;

  host_call* call = host_begin_callback();
  if (!call) return false;
  host_value bytes = is_small ? host_null(call) : host_lend_bytes(call, delivery->data);
  bool readable = host_to_bool(call, host_invoke(call, GLUE_DESERIALIZE, 1, &bytes));
  host_end_callback(call);
  return readable;
}

niso_dom_options glue_dom_options(void) {
  niso_dom_options options = NISO_DOM_OPTIONS_DEFAULTS;
  options.keep_alive = keep_alive;
  options.deserialize = deserialize;
  options.report_error = report_error;
  return options;
}
