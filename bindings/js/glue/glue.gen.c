// Code generated from the IDL by `make generate`. DO NOT EDIT.
#include "glue.h"

static const niso_add_event_listener_options* to_niso_add_event_listener_options(host_call* call, host_value value) {
  niso_add_event_listener_options* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);
  if (!out) return NULL;
  *out = (niso_add_event_listener_options)NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS;
  out->capture = host_to_bool(call, host_element(call, value, 0));
  out->passive = host_to_bool(call, host_element(call, value, 1));
  out->once = host_to_bool(call, host_element(call, value, 2));
  return out;
}

static const niso_event_listener_options* to_niso_event_listener_options(host_call* call, host_value value) {
  niso_event_listener_options* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);
  if (!out) return NULL;
  *out = (niso_event_listener_options)NISO_EVENT_LISTENER_OPTIONS_DEFAULTS;
  out->capture = host_to_bool(call, host_element(call, value, 0));
  return out;
}

static const niso_event_init* to_niso_event_init(host_call* call, host_value value) {
  niso_event_init* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);
  if (!out) return NULL;
  *out = (niso_event_init)NISO_EVENT_INIT_DEFAULTS;
  out->bubbles = host_to_bool(call, host_element(call, value, 0));
  out->cancelable = host_to_bool(call, host_element(call, value, 1));
  out->composed = host_to_bool(call, host_element(call, value, 2));
  return out;
}

static host_value from_niso_handles(host_call* call, niso_handles list) {
  host_value array = host_new_array(call);
  for (size_t i = 0; i < list.len; i++) host_set_element(call, array, i, host_from_number(call, (double)list.ptr[i]));
  return array;
}

static const niso_custom_event_init* to_niso_custom_event_init(host_call* call, host_value value) {
  niso_custom_event_init* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);
  if (!out) return NULL;
  *out = (niso_custom_event_init)NISO_CUSTOM_EVENT_INIT_DEFAULTS;
  out->bubbles = host_to_bool(call, host_element(call, value, 0));
  out->cancelable = host_to_bool(call, host_element(call, value, 1));
  out->composed = host_to_bool(call, host_element(call, value, 2));
  return out;
}

typedef struct { niso_handle* ptr; size_t len; } glue_niso_handles;

static glue_niso_handles to_niso_handles(host_call* call, host_value value) {
  size_t length = host_length(call, value);
  niso_handle* list = length ? host_allocate(call, length * sizeof *list) : NULL;
  for (size_t i = 0; list && i < length; i++) list[i] = (niso_handle)host_to_number(call, host_element(call, value, i));
  return (glue_niso_handles){list, length};
}

typedef struct { niso_attachment* ptr; size_t len; } glue_niso_attachments;

static glue_niso_attachments to_niso_attachments(host_call* call, host_value value) {
  size_t length = host_length(call, value);
  niso_attachment* list = length ? host_allocate(call, length * sizeof *list) : NULL;
  for (size_t i = 0; list && i < length; i++) list[i] = glue_to_attachment(call, host_element(call, value, i));
  return (glue_niso_attachments){list, length};
}

typedef struct { niso_bytes* ptr; size_t len; } glue_niso_buffers;

static glue_niso_buffers to_niso_buffers(host_call* call, host_value value) {
  size_t length = host_length(call, value);
  niso_bytes* list = length ? host_allocate(call, length * sizeof *list) : NULL;
  for (size_t i = 0; list && i < length; i++) list[i] = host_to_bytes(call, host_element(call, value, i));
  return (glue_niso_buffers){list, length};
}

static const niso_listen_options* to_niso_listen_options(host_call* call, host_value value) {
  niso_listen_options* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);
  if (!out) return NULL;
  *out = (niso_listen_options)NISO_LISTEN_OPTIONS_DEFAULTS;
  out->any_user = host_to_bool(call, host_element(call, value, 0));
  out->max_message_size = (uint32_t)host_to_number(call, host_element(call, value, 1));
  out->max_connections = (uint32_t)host_to_number(call, host_element(call, value, 2));
  return out;
}

static const niso_message_event_init* to_niso_message_event_init(host_call* call, host_value value) {
  niso_message_event_init* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);
  if (!out) return NULL;
  *out = (niso_message_event_init)NISO_MESSAGE_EVENT_INIT_DEFAULTS;
  out->bubbles = host_to_bool(call, host_element(call, value, 0));
  out->cancelable = host_to_bool(call, host_element(call, value, 1));
  out->composed = host_to_bool(call, host_element(call, value, 2));
  out->origin = host_to_string(call, host_element(call, value, 4));
  out->last_event_id = host_to_string(call, host_element(call, value, 5));
  out->source = (niso_handle)host_to_number(call, host_element(call, value, 6));
  glue_niso_handles list7 = to_niso_handles(call, host_element(call, value, 7));
  out->ports = (niso_handles){list7.ptr, list7.len};
  return out;
}

static host_value from_niso_attachments(host_call* call, niso_attachments list) {
  host_value array = host_new_array(call);
  for (size_t i = 0; i < list.len; i++) host_set_element(call, array, i, glue_from_attachment(call, list.ptr[i]));
  return array;
}

static const niso_error_event_init* to_niso_error_event_init(host_call* call, host_value value) {
  niso_error_event_init* out = host_is_null(call, value) ? NULL : host_allocate(call, sizeof *out);
  if (!out) return NULL;
  *out = (niso_error_event_init)NISO_ERROR_EVENT_INIT_DEFAULTS;
  out->bubbles = host_to_bool(call, host_element(call, value, 0));
  out->cancelable = host_to_bool(call, host_element(call, value, 1));
  out->composed = host_to_bool(call, host_element(call, value, 2));
  out->message = host_to_string(call, host_element(call, value, 3));
  out->filename = host_to_string(call, host_element(call, value, 4));
  out->lineno = (uint32_t)host_to_number(call, host_element(call, value, 5));
  out->colno = (uint32_t)host_to_number(call, host_element(call, value, 6));
  return out;
}

static void call_niso_event_listener_fn(void* userdata, niso_dom* dom, niso_handle event) {
  (void)dom;
  host_call* call = host_begin_callback();
  if (!call) return;
  host_value arguments[] = {host_from_number(call, (double)(uintptr_t)userdata), host_from_number(call, (double)event)};
  host_invoke(call, GLUE_FIRST_IDL_CALLBACK + 0, 2, arguments);
  host_end_callback(call);
}

static void call_niso_event_handler_non_null_fn(void* userdata, niso_dom* dom, niso_handle event) {
  (void)dom;
  host_call* call = host_begin_callback();
  if (!call) return;
  host_value arguments[] = {host_from_number(call, (double)(uintptr_t)userdata), host_from_number(call, (double)event)};
  host_invoke(call, GLUE_FIRST_IDL_CALLBACK + 1, 2, arguments);
  host_end_callback(call);
}

static host_value glue_event_target_new(host_call* call) {
  niso_handle out;
  GLUE_TRY(call, niso_event_target_new(host_to_dom(call, host_argument(call, 0)), &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_target_add_event_listener(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  void* in2 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 2));
  const niso_add_event_listener_options* in3 = to_niso_add_event_listener_options(call, host_argument(call, 3));
  GLUE_TRY(call, niso_event_target_add_event_listener(host_dom(call), in0, in1.ptr, in1.len, in2 ? call_niso_event_listener_fn : NULL, in2, in2 ? glue_drop_callback : NULL, in3));
  return host_nothing(call);
}

static host_value glue_event_target_add_event_listener_until(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  void* in2 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 2));
  niso_handle in3 = (niso_handle)host_to_number(call, host_argument(call, 3));
  const niso_add_event_listener_options* in4 = to_niso_add_event_listener_options(call, host_argument(call, 4));
  GLUE_TRY(call, niso_event_target_add_event_listener_until(host_dom(call), in0, in1.ptr, in1.len, in2 ? call_niso_event_listener_fn : NULL, in2, in2 ? glue_drop_callback : NULL, in3, in4));
  return host_nothing(call);
}

static host_value glue_event_target_remove_event_listener(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  void* in2 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 2));
  const niso_event_listener_options* in3 = to_niso_event_listener_options(call, host_argument(call, 3));
  GLUE_TRY(call, niso_event_target_remove_event_listener(host_dom(call), in0, in1.ptr, in1.len, in2 ? call_niso_event_listener_fn : NULL, in2, in3));
  return host_nothing(call);
}

static host_value glue_event_target_dispatch_event(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle in1 = (niso_handle)host_to_number(call, host_argument(call, 1));
  bool out;
  GLUE_TRY(call, niso_event_target_dispatch_event(host_dom(call), in0, in1, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_target_fire_event(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle in1 = (niso_handle)host_to_number(call, host_argument(call, 1));
  bool out;
  GLUE_TRY(call, niso_event_target_fire_event(host_dom(call), in0, in1, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_target_listener_count(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  uint32_t out;
  GLUE_TRY(call, niso_event_target_listener_count(host_dom(call), in0, in1.ptr, in1.len, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_target_remove_all_listeners(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  GLUE_TRY(call, niso_event_target_remove_all_listeners(host_dom(call), in0, in1.ptr, in1.len));
  return host_nothing(call);
}

static host_value glue_event_target_set_event_handler(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  void* in2 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 2));
  GLUE_TRY(call, niso_event_target_set_event_handler(host_dom(call), in0, in1.ptr, in1.len, in2 ? call_niso_event_handler_non_null_fn : NULL, in2, in2 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_event_new(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  const niso_event_init* in1 = to_niso_event_init(call, host_argument(call, 2));
  niso_handle out;
  GLUE_TRY(call, niso_event_new(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, in1, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_get_type(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_event_get_type(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_event_get_target(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_event_get_target(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_get_src_element(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_event_get_src_element(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_get_current_target(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_event_get_current_target(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_composed_path(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handles out;
  GLUE_TRY(call, niso_event_composed_path(host_dom(call), in0, &out));
  host_value result = from_niso_handles(call, out);
  niso_handles_free(&out);
  return result;
}

static host_value glue_event_get_event_phase(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint16_t out;
  GLUE_TRY(call, niso_event_get_event_phase(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_stop_propagation(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_event_stop_propagation(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_event_get_cancel_bubble(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_event_get_cancel_bubble(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_set_cancel_bubble(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool in1 = host_to_bool(call, host_argument(call, 1));
  GLUE_TRY(call, niso_event_set_cancel_bubble(host_dom(call), in0, in1));
  return host_nothing(call);
}

static host_value glue_event_stop_immediate_propagation(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_event_stop_immediate_propagation(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_event_get_bubbles(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_event_get_bubbles(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_get_cancelable(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_event_get_cancelable(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_get_return_value(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_event_get_return_value(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_set_return_value(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool in1 = host_to_bool(call, host_argument(call, 1));
  GLUE_TRY(call, niso_event_set_return_value(host_dom(call), in0, in1));
  return host_nothing(call);
}

static host_value glue_event_prevent_default(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_event_prevent_default(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_event_get_default_prevented(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_event_get_default_prevented(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_get_composed(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_event_get_composed(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_get_is_trusted(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_event_get_is_trusted(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_event_get_time_stamp(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  double out;
  GLUE_TRY(call, niso_event_get_time_stamp(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_event_init_event(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  bool in2 = host_to_bool(call, host_argument(call, 2));
  bool in3 = host_to_bool(call, host_argument(call, 3));
  GLUE_TRY(call, niso_event_init_event(host_dom(call), in0, in1.ptr, in1.len, in2, in3));
  return host_nothing(call);
}

static host_value glue_event_uninitialize(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_event_uninitialize(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_custom_event_new(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  const niso_custom_event_init* in1 = to_niso_custom_event_init(call, host_argument(call, 2));
  niso_handle out;
  GLUE_TRY(call, niso_custom_event_new(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, in1, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_custom_event_get_detail(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes out;
  GLUE_TRY(call, niso_custom_event_get_detail(host_dom(call), in0, &out));
  return host_from_bytes(call, out);
}

static host_value glue_custom_event_init_custom_event(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  bool in2 = host_to_bool(call, host_argument(call, 2));
  bool in3 = host_to_bool(call, host_argument(call, 3));
  niso_bytes in4 = (niso_bytes){NULL, 0};
  GLUE_TRY(call, niso_custom_event_init_custom_event(host_dom(call), in0, in1.ptr, in1.len, in2, in3, in4.ptr, in4.len));
  return host_nothing(call);
}

static host_value glue_abort_controller_new(host_call* call) {
  niso_handle out;
  GLUE_TRY(call, niso_abort_controller_new(host_to_dom(call, host_argument(call, 0)), &out));
  return host_from_number(call, (double)out);
}

static host_value glue_abort_controller_get_signal(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_abort_controller_get_signal(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_abort_controller_abort(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = (niso_bytes){NULL, 0};
  GLUE_TRY(call, niso_abort_controller_abort(host_dom(call), in0, in1.ptr, in1.len));
  return host_nothing(call);
}

static host_value glue_abort_signal_abort(host_call* call) {
  niso_bytes in0 = (niso_bytes){NULL, 0};
  niso_handle out;
  GLUE_TRY(call, niso_abort_signal_abort(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_abort_signal_timeout(host_call* call) {
  uint64_t in0 = (uint64_t)host_to_number(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_abort_signal_timeout(host_to_dom(call, host_argument(call, 0)), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_abort_signal_any(host_call* call) {
  glue_niso_handles in0 = to_niso_handles(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_abort_signal_any(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_abort_signal_get_aborted(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_abort_signal_get_aborted(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_abort_signal_get_reason(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes out;
  GLUE_TRY(call, niso_abort_signal_get_reason(host_dom(call), in0, &out));
  return host_from_bytes(call, out);
}

static host_value glue_abort_signal_get_reason_id(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t out;
  GLUE_TRY(call, niso_abort_signal_get_reason_id(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_abort_signal_get_onabort(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_abort_signal_get_onabort(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_abort_signal_set_onabort(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_abort_signal_set_onabort(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_message_port_send(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  GLUE_TRY(call, niso_message_port_send(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len));
  return host_nothing(call);
}

static host_value glue_message_port_send_with_attachments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  glue_niso_attachments in3 = to_niso_attachments(call, host_argument(call, 3));
  glue_hand_over(call, in3.ptr, in3.len);
  GLUE_TRY(call, niso_message_port_send_with_attachments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_message_port_send_segments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  glue_niso_buffers in1 = to_niso_buffers(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  glue_niso_attachments in3 = to_niso_attachments(call, host_argument(call, 3));
  glue_hand_over(call, in3.ptr, in3.len);
  GLUE_TRY(call, niso_message_port_send_segments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_message_port_hand_over(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  glue_niso_attachments in3 = to_niso_attachments(call, host_argument(call, 3));
  glue_hand_over(call, in3.ptr, in3.len);
  GLUE_TRY(call, niso_message_port_hand_over(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_message_port_transfer_here(host_call* call) {
  glue_niso_handles in0 = to_niso_handles(call, host_argument(call, 1));
  niso_handles out;
  GLUE_TRY(call, niso_message_port_transfer_here(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, &out));
  host_value result = from_niso_handles(call, out);
  niso_handles_free(&out);
  return result;
}

static host_value glue_message_port_export(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t out;
  GLUE_TRY(call, niso_message_port_export(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_import(host_call* call) {
  uint64_t in0 = (uint64_t)host_to_number(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_message_port_import(host_to_dom(call, host_argument(call, 0)), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_discard_ticket(host_call* call) {
  uint64_t in0 = (uint64_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_discard_ticket(host_to_dom(call, host_argument(call, 0)), in0));
  return host_nothing(call);
}

static host_value glue_message_port_from_fd(host_call* call) {
  int32_t in0 = (int32_t)host_to_number(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_message_port_from_fd(host_to_dom(call, host_argument(call, 0)), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_to_fd(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  int32_t out;
  GLUE_TRY(call, niso_message_port_to_fd(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_describe_fd(host_call* call) {
  int32_t in0 = (int32_t)host_to_number(call, host_argument(call, 1));
  int32_t in1 = (int32_t)host_to_number(call, host_argument(call, 2));
  niso_string out;
  GLUE_TRY(call, niso_message_port_describe_fd(host_to_dom(call, host_argument(call, 0)), in0, in1, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_message_port_from_parent(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_message_port_from_parent(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_listen(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  const niso_listen_options* in1 = to_niso_listen_options(call, host_argument(call, 2));
  niso_handle out;
  GLUE_TRY(call, niso_message_port_listen(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, in1, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_connect(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_message_port_connect(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_connect_within(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  int32_t in1 = (int32_t)host_to_number(call, host_argument(call, 2));
  niso_handle out;
  GLUE_TRY(call, niso_message_port_connect_within(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, in1, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_flush(host_call* call) {
  int32_t in0 = (int32_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_flush(host_to_dom(call, host_argument(call, 0)), in0));
  return host_nothing(call);
}

static host_value glue_message_port_get_failure(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_message_port_get_failure(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_message_port_get_peer_pid(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  int64_t out;
  GLUE_TRY(call, niso_message_port_get_peer_pid(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_get_disconnected(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_message_port_get_disconnected(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_message_port_get_peer_place(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_message_port_get_peer_place(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_message_port_get_peer_uid(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  int64_t out;
  GLUE_TRY(call, niso_message_port_get_peer_uid(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_get_buffered_amount(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t out;
  GLUE_TRY(call, niso_message_port_get_buffered_amount(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_watch_drain(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t in1 = (uint64_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_watch_drain(host_dom(call), in0, in1));
  return host_nothing(call);
}

static host_value glue_message_port_add_drain_waiter(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t in1 = (uint64_t)host_to_number(call, host_argument(call, 1));
  void* in2 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 2));
  GLUE_TRY(call, niso_message_port_add_drain_waiter(host_dom(call), in0, in1, in2 ? call_niso_event_listener_fn : NULL, in2, in2 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_message_port_remove_drain_waiter(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_remove_drain_waiter(host_dom(call), in0, in1 ? call_niso_event_listener_fn : NULL, in1));
  return host_nothing(call);
}

static host_value glue_message_port_set_queue_limit(host_call* call) {
  uint64_t in0 = (uint64_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_set_queue_limit(host_to_dom(call, host_argument(call, 0)), in0));
  return host_nothing(call);
}

static host_value glue_message_port_get_ondrain(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_message_port_get_ondrain(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_message_port_set_ondrain(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_set_ondrain(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_message_port_start(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_message_port_start(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_message_port_pause(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_message_port_pause(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_message_port_receive(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_message_port_receive(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_wait(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  int32_t in1 = (int32_t)host_to_number(call, host_argument(call, 1));
  uint16_t out;
  GLUE_TRY(call, niso_message_port_wait(host_dom(call), in0, in1, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_port_close(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_message_port_close(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_message_port_get_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_message_port_get_onmessage(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_message_port_set_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_set_onmessage(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_message_port_get_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_message_port_get_onmessageerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_message_port_set_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_set_onmessageerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_message_port_get_onclose(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_message_port_get_onclose(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_message_port_set_onclose(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_message_port_set_onclose(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_port_server_start(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_port_server_start(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_port_server_accept(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_port_server_accept(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_port_server_close(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_port_server_close(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_port_server_get_onconnect(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_port_server_get_onconnect(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_port_server_set_onconnect(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_port_server_set_onconnect(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_message_channel_new(host_call* call) {
  niso_handle out;
  GLUE_TRY(call, niso_message_channel_new(host_to_dom(call, host_argument(call, 0)), &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_channel_get_port1(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_message_channel_get_port1(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_channel_get_port2(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_message_channel_get_port2(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_event_new(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  const niso_message_event_init* in1 = to_niso_message_event_init(call, host_argument(call, 2));
  niso_handle out;
  GLUE_TRY(call, niso_message_event_new(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, in1, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_event_get_data(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes out;
  GLUE_TRY(call, niso_message_event_get_data(host_dom(call), in0, &out));
  return host_from_bytes(call, out);
}

static host_value glue_message_event_get_origin(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_message_event_get_origin(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_message_event_get_last_event_id(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_message_event_get_last_event_id(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_message_event_get_source(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_message_event_get_source(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_event_get_ports(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handles out;
  GLUE_TRY(call, niso_message_event_get_ports(host_dom(call), in0, &out));
  host_value result = from_niso_handles(call, out);
  niso_handles_free(&out);
  return result;
}

static host_value glue_message_event_get_attachments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_attachments out;
  GLUE_TRY(call, niso_message_event_get_attachments(host_dom(call), in0, &out));
  host_value result = from_niso_attachments(call, out);
  niso_attachments_free(&out);
  return result;
}

static host_value glue_message_event_reject(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_message_event_reject(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_message_event_restore(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 1));
  niso_string in1 = host_to_string(call, host_argument(call, 2));
  double in2 = (double)host_to_number(call, host_argument(call, 3));
  niso_handle out;
  GLUE_TRY(call, niso_message_event_restore(host_to_dom(call, host_argument(call, 0)), in0, in1.ptr, in1.len, in2, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_message_event_init_message_event(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  bool in2 = host_to_bool(call, host_argument(call, 2));
  bool in3 = host_to_bool(call, host_argument(call, 3));
  niso_bytes in4 = (niso_bytes){NULL, 0};
  niso_string in5 = host_to_string(call, host_argument(call, 5));
  niso_string in6 = host_to_string(call, host_argument(call, 6));
  niso_handle in7 = (niso_handle)host_to_number(call, host_argument(call, 7));
  glue_niso_handles in8 = to_niso_handles(call, host_argument(call, 8));
  GLUE_TRY(call, niso_message_event_init_message_event(host_dom(call), in0, in1.ptr, in1.len, in2, in3, in4.ptr, in4.len, in5.ptr, in5.len, in6.ptr, in6.len, in7, in8.ptr, in8.len));
  return host_nothing(call);
}

static host_value glue_broadcast_channel_new(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_broadcast_channel_new(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_broadcast_channel_get_name(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_broadcast_channel_get_name(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_broadcast_channel_send(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  GLUE_TRY(call, niso_broadcast_channel_send(host_dom(call), in0, in1.ptr, in1.len));
  return host_nothing(call);
}

static host_value glue_broadcast_channel_send_with_attachments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_attachments in2 = to_niso_attachments(call, host_argument(call, 2));
  glue_hand_over(call, in2.ptr, in2.len);
  GLUE_TRY(call, niso_broadcast_channel_send_with_attachments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len));
  return host_nothing(call);
}

static host_value glue_broadcast_channel_send_segments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  glue_niso_buffers in1 = to_niso_buffers(call, host_argument(call, 1));
  glue_niso_attachments in2 = to_niso_attachments(call, host_argument(call, 2));
  glue_hand_over(call, in2.ptr, in2.len);
  GLUE_TRY(call, niso_broadcast_channel_send_segments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len));
  return host_nothing(call);
}

static host_value glue_broadcast_channel_receive(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle out;
  GLUE_TRY(call, niso_broadcast_channel_receive(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_broadcast_channel_close(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_broadcast_channel_close(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_broadcast_channel_get_closed(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_broadcast_channel_get_closed(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_broadcast_channel_join_group(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  GLUE_TRY(call, niso_broadcast_channel_join_group(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len));
  return host_nothing(call);
}

static host_value glue_broadcast_channel_get_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_broadcast_channel_get_onmessage(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_broadcast_channel_set_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_broadcast_channel_set_onmessage(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_broadcast_channel_get_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_broadcast_channel_get_onmessageerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_broadcast_channel_set_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_broadcast_channel_set_onmessageerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_window_create_window(host_call* call) {
  niso_handle out;
  GLUE_TRY(call, niso_window_create_window(host_to_dom(call, host_argument(call, 0)), &out));
  return host_from_number(call, (double)out);
}

static host_value glue_window_send(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  niso_string in2 = host_to_string(call, host_argument(call, 2));
  glue_niso_handles in3 = to_niso_handles(call, host_argument(call, 3));
  GLUE_TRY(call, niso_window_send(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_window_get_id(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t out;
  GLUE_TRY(call, niso_window_get_id(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_window_get_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_window_get_onmessage(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_window_set_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_window_set_onmessage(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_window_get_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_window_get_onmessageerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_window_set_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_window_set_onmessageerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_window_report_exception(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle in1 = (niso_handle)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_window_report_exception(host_dom(call), in0, in1));
  return host_nothing(call);
}

static host_value glue_window_get_onerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_window_get_onerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_window_set_onerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_window_set_onerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_window_proxy_find_window(host_call* call) {
  uint64_t in0 = (uint64_t)host_to_number(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_window_proxy_find_window(host_to_dom(call, host_argument(call, 0)), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_window_proxy_send_with_attachments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  niso_string in2 = host_to_string(call, host_argument(call, 2));
  glue_niso_handles in3 = to_niso_handles(call, host_argument(call, 3));
  glue_niso_attachments in4 = to_niso_attachments(call, host_argument(call, 4));
  glue_hand_over(call, in4.ptr, in4.len);
  GLUE_TRY(call, niso_window_proxy_send_with_attachments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len, in4.ptr, in4.len));
  return host_nothing(call);
}

static host_value glue_window_proxy_send_segments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  glue_niso_buffers in1 = to_niso_buffers(call, host_argument(call, 1));
  niso_string in2 = host_to_string(call, host_argument(call, 2));
  glue_niso_handles in3 = to_niso_handles(call, host_argument(call, 3));
  glue_niso_attachments in4 = to_niso_attachments(call, host_argument(call, 4));
  glue_hand_over(call, in4.ptr, in4.len);
  GLUE_TRY(call, niso_window_proxy_send_segments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len, in4.ptr, in4.len));
  return host_nothing(call);
}

static host_value glue_window_proxy_check_target_origin(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  GLUE_TRY(call, niso_window_proxy_check_target_origin(host_dom(call), in0, in1.ptr, in1.len));
  return host_nothing(call);
}

static host_value glue_window_proxy_send(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  niso_string in2 = host_to_string(call, host_argument(call, 2));
  glue_niso_handles in3 = to_niso_handles(call, host_argument(call, 3));
  GLUE_TRY(call, niso_window_proxy_send(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_window_proxy_get_id(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t out;
  GLUE_TRY(call, niso_window_proxy_get_id(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_worker_create_worker(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_worker_create_worker(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_worker_get_ticket(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint64_t out;
  GLUE_TRY(call, niso_worker_get_ticket(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_worker_get_failure(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_worker_get_failure(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_worker_terminate(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_worker_terminate(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_worker_get_onerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_worker_get_onerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_worker_set_onerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_worker_set_onerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_worker_send(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  GLUE_TRY(call, niso_worker_send(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len));
  return host_nothing(call);
}

static host_value glue_worker_send_with_attachments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  glue_niso_attachments in3 = to_niso_attachments(call, host_argument(call, 3));
  glue_hand_over(call, in3.ptr, in3.len);
  GLUE_TRY(call, niso_worker_send_with_attachments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_worker_send_segments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  glue_niso_buffers in1 = to_niso_buffers(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  glue_niso_attachments in3 = to_niso_attachments(call, host_argument(call, 3));
  glue_hand_over(call, in3.ptr, in3.len);
  GLUE_TRY(call, niso_worker_send_segments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_worker_get_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_worker_get_onmessage(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_worker_set_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_worker_set_onmessage(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_worker_get_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_worker_get_onmessageerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_worker_set_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_worker_set_onmessageerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_worker_global_scope_report_exception(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_handle in1 = (niso_handle)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_worker_global_scope_report_exception(host_dom(call), in0, in1));
  return host_nothing(call);
}

static host_value glue_worker_global_scope_get_onerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_worker_global_scope_get_onerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_worker_global_scope_set_onerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_worker_global_scope_set_onerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_attach(host_call* call) {
  uint64_t in0 = (uint64_t)host_to_number(call, host_argument(call, 1));
  niso_handle out;
  GLUE_TRY(call, niso_dedicated_worker_global_scope_attach(host_to_dom(call, host_argument(call, 0)), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_dedicated_worker_global_scope_start(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_dedicated_worker_global_scope_start(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_fail(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_dedicated_worker_global_scope_fail(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_fail_with(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string in1 = host_to_string(call, host_argument(call, 1));
  GLUE_TRY(call, niso_dedicated_worker_global_scope_fail_with(host_dom(call), in0, in1.ptr, in1.len));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_get_name(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_dedicated_worker_global_scope_get_name(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_dedicated_worker_global_scope_close(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_dedicated_worker_global_scope_close(host_dom(call), in0));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_get_closing(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  bool out;
  GLUE_TRY(call, niso_dedicated_worker_global_scope_get_closing(host_dom(call), in0, &out));
  return host_from_bool(call, out);
}

static host_value glue_dedicated_worker_global_scope_send(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  GLUE_TRY(call, niso_dedicated_worker_global_scope_send(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_send_with_attachments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes in1 = host_to_bytes(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  glue_niso_attachments in3 = to_niso_attachments(call, host_argument(call, 3));
  glue_hand_over(call, in3.ptr, in3.len);
  GLUE_TRY(call, niso_dedicated_worker_global_scope_send_with_attachments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_send_segments(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  glue_niso_buffers in1 = to_niso_buffers(call, host_argument(call, 1));
  glue_niso_handles in2 = to_niso_handles(call, host_argument(call, 2));
  glue_niso_attachments in3 = to_niso_attachments(call, host_argument(call, 3));
  glue_hand_over(call, in3.ptr, in3.len);
  GLUE_TRY(call, niso_dedicated_worker_global_scope_send_segments(host_dom(call), in0, in1.ptr, in1.len, in2.ptr, in2.len, in3.ptr, in3.len));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_get_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_dedicated_worker_global_scope_get_onmessage(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_dedicated_worker_global_scope_set_onmessage(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_dedicated_worker_global_scope_set_onmessage(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_dedicated_worker_global_scope_get_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* out;
  GLUE_TRY(call, niso_dedicated_worker_global_scope_get_onmessageerror(host_dom(call), in0, &out));
  return host_from_number(call, (double)(uintptr_t)out);
}

static host_value glue_dedicated_worker_global_scope_set_onmessageerror(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  void* in1 = (void*)(uintptr_t)host_to_number(call, host_argument(call, 1));
  GLUE_TRY(call, niso_dedicated_worker_global_scope_set_onmessageerror(host_dom(call), in0, in1 ? call_niso_event_handler_non_null_fn : NULL, in1, in1 ? glue_drop_callback : NULL));
  return host_nothing(call);
}

static host_value glue_error_event_new(host_call* call) {
  niso_string in0 = host_to_string(call, host_argument(call, 1));
  const niso_error_event_init* in1 = to_niso_error_event_init(call, host_argument(call, 2));
  niso_handle out;
  GLUE_TRY(call, niso_error_event_new(host_to_dom(call, host_argument(call, 0)), in0.ptr, in0.len, in1, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_error_event_get_message(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_error_event_get_message(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_error_event_get_filename(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_string out;
  GLUE_TRY(call, niso_error_event_get_filename(host_dom(call), in0, &out));
  host_value result = host_from_string(call, out);
  niso_string_free(&out);
  return result;
}

static host_value glue_error_event_get_lineno(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint32_t out;
  GLUE_TRY(call, niso_error_event_get_lineno(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_error_event_get_colno(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  uint32_t out;
  GLUE_TRY(call, niso_error_event_get_colno(host_dom(call), in0, &out));
  return host_from_number(call, (double)out);
}

static host_value glue_error_event_get_error(host_call* call) {
  niso_handle in0 = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes out;
  GLUE_TRY(call, niso_error_event_get_error(host_dom(call), in0, &out));
  return host_from_bytes(call, out);
}

const glue_function glue_idl_functions[] = {
    {"event_target_new", glue_event_target_new},
    {"event_target_add_event_listener", glue_event_target_add_event_listener},
    {"event_target_add_event_listener_until", glue_event_target_add_event_listener_until},
    {"event_target_remove_event_listener", glue_event_target_remove_event_listener},
    {"event_target_dispatch_event", glue_event_target_dispatch_event},
    {"event_target_fire_event", glue_event_target_fire_event},
    {"event_target_listener_count", glue_event_target_listener_count},
    {"event_target_remove_all_listeners", glue_event_target_remove_all_listeners},
    {"event_target_set_event_handler", glue_event_target_set_event_handler},
    {"event_new", glue_event_new},
    {"event_get_type", glue_event_get_type},
    {"event_get_target", glue_event_get_target},
    {"event_get_src_element", glue_event_get_src_element},
    {"event_get_current_target", glue_event_get_current_target},
    {"event_composed_path", glue_event_composed_path},
    {"event_get_event_phase", glue_event_get_event_phase},
    {"event_stop_propagation", glue_event_stop_propagation},
    {"event_get_cancel_bubble", glue_event_get_cancel_bubble},
    {"event_set_cancel_bubble", glue_event_set_cancel_bubble},
    {"event_stop_immediate_propagation", glue_event_stop_immediate_propagation},
    {"event_get_bubbles", glue_event_get_bubbles},
    {"event_get_cancelable", glue_event_get_cancelable},
    {"event_get_return_value", glue_event_get_return_value},
    {"event_set_return_value", glue_event_set_return_value},
    {"event_prevent_default", glue_event_prevent_default},
    {"event_get_default_prevented", glue_event_get_default_prevented},
    {"event_get_composed", glue_event_get_composed},
    {"event_get_is_trusted", glue_event_get_is_trusted},
    {"event_get_time_stamp", glue_event_get_time_stamp},
    {"event_init_event", glue_event_init_event},
    {"event_uninitialize", glue_event_uninitialize},
    {"custom_event_new", glue_custom_event_new},
    {"custom_event_get_detail", glue_custom_event_get_detail},
    {"custom_event_init_custom_event", glue_custom_event_init_custom_event},
    {"abort_controller_new", glue_abort_controller_new},
    {"abort_controller_get_signal", glue_abort_controller_get_signal},
    {"abort_controller_abort", glue_abort_controller_abort},
    {"abort_signal_abort", glue_abort_signal_abort},
    {"abort_signal_timeout", glue_abort_signal_timeout},
    {"abort_signal_any", glue_abort_signal_any},
    {"abort_signal_get_aborted", glue_abort_signal_get_aborted},
    {"abort_signal_get_reason", glue_abort_signal_get_reason},
    {"abort_signal_get_reason_id", glue_abort_signal_get_reason_id},
    {"abort_signal_get_onabort", glue_abort_signal_get_onabort},
    {"abort_signal_set_onabort", glue_abort_signal_set_onabort},
    {"message_port_send", glue_message_port_send},
    {"message_port_send_with_attachments", glue_message_port_send_with_attachments},
    {"message_port_send_segments", glue_message_port_send_segments},
    {"message_port_hand_over", glue_message_port_hand_over},
    {"message_port_transfer_here", glue_message_port_transfer_here},
    {"message_port_export", glue_message_port_export},
    {"message_port_import", glue_message_port_import},
    {"message_port_discard_ticket", glue_message_port_discard_ticket},
    {"message_port_from_fd", glue_message_port_from_fd},
    {"message_port_to_fd", glue_message_port_to_fd},
    {"message_port_describe_fd", glue_message_port_describe_fd},
    {"message_port_from_parent", glue_message_port_from_parent},
    {"message_port_listen", glue_message_port_listen},
    {"message_port_connect", glue_message_port_connect},
    {"message_port_connect_within", glue_message_port_connect_within},
    {"message_port_flush", glue_message_port_flush},
    {"message_port_get_failure", glue_message_port_get_failure},
    {"message_port_get_peer_pid", glue_message_port_get_peer_pid},
    {"message_port_get_disconnected", glue_message_port_get_disconnected},
    {"message_port_get_peer_place", glue_message_port_get_peer_place},
    {"message_port_get_peer_uid", glue_message_port_get_peer_uid},
    {"message_port_get_buffered_amount", glue_message_port_get_buffered_amount},
    {"message_port_watch_drain", glue_message_port_watch_drain},
    {"message_port_add_drain_waiter", glue_message_port_add_drain_waiter},
    {"message_port_remove_drain_waiter", glue_message_port_remove_drain_waiter},
    {"message_port_set_queue_limit", glue_message_port_set_queue_limit},
    {"message_port_get_ondrain", glue_message_port_get_ondrain},
    {"message_port_set_ondrain", glue_message_port_set_ondrain},
    {"message_port_start", glue_message_port_start},
    {"message_port_pause", glue_message_port_pause},
    {"message_port_receive", glue_message_port_receive},
    {"message_port_wait", glue_message_port_wait},
    {"message_port_close", glue_message_port_close},
    {"message_port_get_onmessage", glue_message_port_get_onmessage},
    {"message_port_set_onmessage", glue_message_port_set_onmessage},
    {"message_port_get_onmessageerror", glue_message_port_get_onmessageerror},
    {"message_port_set_onmessageerror", glue_message_port_set_onmessageerror},
    {"message_port_get_onclose", glue_message_port_get_onclose},
    {"message_port_set_onclose", glue_message_port_set_onclose},
    {"port_server_start", glue_port_server_start},
    {"port_server_accept", glue_port_server_accept},
    {"port_server_close", glue_port_server_close},
    {"port_server_get_onconnect", glue_port_server_get_onconnect},
    {"port_server_set_onconnect", glue_port_server_set_onconnect},
    {"message_channel_new", glue_message_channel_new},
    {"message_channel_get_port1", glue_message_channel_get_port1},
    {"message_channel_get_port2", glue_message_channel_get_port2},
    {"message_event_new", glue_message_event_new},
    {"message_event_get_data", glue_message_event_get_data},
    {"message_event_get_origin", glue_message_event_get_origin},
    {"message_event_get_last_event_id", glue_message_event_get_last_event_id},
    {"message_event_get_source", glue_message_event_get_source},
    {"message_event_get_ports", glue_message_event_get_ports},
    {"message_event_get_attachments", glue_message_event_get_attachments},
    {"message_event_reject", glue_message_event_reject},
    {"message_event_restore", glue_message_event_restore},
    {"message_event_init_message_event", glue_message_event_init_message_event},
    {"broadcast_channel_new", glue_broadcast_channel_new},
    {"broadcast_channel_get_name", glue_broadcast_channel_get_name},
    {"broadcast_channel_send", glue_broadcast_channel_send},
    {"broadcast_channel_send_with_attachments", glue_broadcast_channel_send_with_attachments},
    {"broadcast_channel_send_segments", glue_broadcast_channel_send_segments},
    {"broadcast_channel_receive", glue_broadcast_channel_receive},
    {"broadcast_channel_close", glue_broadcast_channel_close},
    {"broadcast_channel_get_closed", glue_broadcast_channel_get_closed},
    {"broadcast_channel_join_group", glue_broadcast_channel_join_group},
    {"broadcast_channel_get_onmessage", glue_broadcast_channel_get_onmessage},
    {"broadcast_channel_set_onmessage", glue_broadcast_channel_set_onmessage},
    {"broadcast_channel_get_onmessageerror", glue_broadcast_channel_get_onmessageerror},
    {"broadcast_channel_set_onmessageerror", glue_broadcast_channel_set_onmessageerror},
    {"window_create_window", glue_window_create_window},
    {"window_send", glue_window_send},
    {"window_get_id", glue_window_get_id},
    {"window_get_onmessage", glue_window_get_onmessage},
    {"window_set_onmessage", glue_window_set_onmessage},
    {"window_get_onmessageerror", glue_window_get_onmessageerror},
    {"window_set_onmessageerror", glue_window_set_onmessageerror},
    {"window_report_exception", glue_window_report_exception},
    {"window_get_onerror", glue_window_get_onerror},
    {"window_set_onerror", glue_window_set_onerror},
    {"window_proxy_find_window", glue_window_proxy_find_window},
    {"window_proxy_send_with_attachments", glue_window_proxy_send_with_attachments},
    {"window_proxy_send_segments", glue_window_proxy_send_segments},
    {"window_proxy_check_target_origin", glue_window_proxy_check_target_origin},
    {"window_proxy_send", glue_window_proxy_send},
    {"window_proxy_get_id", glue_window_proxy_get_id},
    {"worker_create_worker", glue_worker_create_worker},
    {"worker_get_ticket", glue_worker_get_ticket},
    {"worker_get_failure", glue_worker_get_failure},
    {"worker_terminate", glue_worker_terminate},
    {"worker_get_onerror", glue_worker_get_onerror},
    {"worker_set_onerror", glue_worker_set_onerror},
    {"worker_send", glue_worker_send},
    {"worker_send_with_attachments", glue_worker_send_with_attachments},
    {"worker_send_segments", glue_worker_send_segments},
    {"worker_get_onmessage", glue_worker_get_onmessage},
    {"worker_set_onmessage", glue_worker_set_onmessage},
    {"worker_get_onmessageerror", glue_worker_get_onmessageerror},
    {"worker_set_onmessageerror", glue_worker_set_onmessageerror},
    {"worker_global_scope_report_exception", glue_worker_global_scope_report_exception},
    {"worker_global_scope_get_onerror", glue_worker_global_scope_get_onerror},
    {"worker_global_scope_set_onerror", glue_worker_global_scope_set_onerror},
    {"dedicated_worker_global_scope_attach", glue_dedicated_worker_global_scope_attach},
    {"dedicated_worker_global_scope_start", glue_dedicated_worker_global_scope_start},
    {"dedicated_worker_global_scope_fail", glue_dedicated_worker_global_scope_fail},
    {"dedicated_worker_global_scope_fail_with", glue_dedicated_worker_global_scope_fail_with},
    {"dedicated_worker_global_scope_get_name", glue_dedicated_worker_global_scope_get_name},
    {"dedicated_worker_global_scope_close", glue_dedicated_worker_global_scope_close},
    {"dedicated_worker_global_scope_get_closing", glue_dedicated_worker_global_scope_get_closing},
    {"dedicated_worker_global_scope_send", glue_dedicated_worker_global_scope_send},
    {"dedicated_worker_global_scope_send_with_attachments", glue_dedicated_worker_global_scope_send_with_attachments},
    {"dedicated_worker_global_scope_send_segments", glue_dedicated_worker_global_scope_send_segments},
    {"dedicated_worker_global_scope_get_onmessage", glue_dedicated_worker_global_scope_get_onmessage},
    {"dedicated_worker_global_scope_set_onmessage", glue_dedicated_worker_global_scope_set_onmessage},
    {"dedicated_worker_global_scope_get_onmessageerror", glue_dedicated_worker_global_scope_get_onmessageerror},
    {"dedicated_worker_global_scope_set_onmessageerror", glue_dedicated_worker_global_scope_set_onmessageerror},
    {"error_event_new", glue_error_event_new},
    {"error_event_get_message", glue_error_event_get_message},
    {"error_event_get_filename", glue_error_event_get_filename},
    {"error_event_get_lineno", glue_error_event_get_lineno},
    {"error_event_get_colno", glue_error_event_get_colno},
    {"error_event_get_error", glue_error_event_get_error},
    {NULL, NULL},
};
