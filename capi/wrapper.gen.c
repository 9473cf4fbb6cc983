// Code generated from the IDL by `make generate`. DO NOT EDIT.
#include "wrapper.gen.h"

#include <stdlib.h>

#include "_cgo_export.h"

const char* niso_status_name(int32_t status) {
  switch (status) {
    case NISO_OK: return "OK";
    case NISO_TYPE_ERROR: return "TypeError";
    case NISO_INVALID_STATE_ERROR: return "InvalidStateError";
    case NISO_DATA_CLONE_ERROR: return "DataCloneError";
    case NISO_QUOTA_EXCEEDED_ERROR: return "QuotaExceededError";
    case NISO_BUSY_ERROR: return "BusyError";
    case NISO_NOT_SUPPORTED_ERROR: return "NotSupportedError";
    case NISO_INTERNAL_ERROR: return "InternalError";
    case NISO_SYNTAX_ERROR: return "SyntaxError";
    case NISO_NOT_FOUND_ERROR: return "NotFoundError";
    case NISO_NOT_ALLOWED_ERROR: return "NotAllowedError";
    case NISO_TIMEOUT_ERROR: return "TimeoutError";
    default: return "UnknownError";
  }
}

const niso_add_event_listener_options nisodefault_add_event_listener_options = NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS;
const niso_event_listener_options nisodefault_event_listener_options = NISO_EVENT_LISTENER_OPTIONS_DEFAULTS;
const niso_event_init nisodefault_event_init = NISO_EVENT_INIT_DEFAULTS;
const niso_custom_event_init nisodefault_custom_event_init = NISO_CUSTOM_EVENT_INIT_DEFAULTS;
const niso_listen_options nisodefault_listen_options = NISO_LISTEN_OPTIONS_DEFAULTS;
const niso_message_event_init nisodefault_message_event_init = NISO_MESSAGE_EVENT_INIT_DEFAULTS;
const niso_error_event_init nisodefault_error_event_init = NISO_ERROR_EVENT_INIT_DEFAULTS;

void nisocall_event_listener_fn(uintptr_t niso_fn, uintptr_t userdata, uintptr_t dom, niso_handle event) {
  ((niso_event_listener_fn)niso_fn)((void*)userdata, (niso_dom*)dom, event);
}

void nisocall_event_handler_non_null_fn(uintptr_t niso_fn, uintptr_t userdata, uintptr_t dom, niso_handle event) {
  ((niso_event_handler_non_null_fn)niso_fn)((void*)userdata, (niso_dom*)dom, event);
}

int32_t niso_retain(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_retain, (uintptr_t)dom, self);
}

int32_t niso_release(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_release, (uintptr_t)dom, self);
}

int32_t niso_interface_name(niso_dom* dom, niso_handle self, const char** out) {
  return NISO_CALL(nisogo_interface_name, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_dom_new(const niso_dom_options* options, niso_dom** out) {
  return NISO_CALL(nisogo_dom_new, (uintptr_t)options, (uintptr_t)out);
}

int32_t niso_dom_new_frame(niso_dom* dom, const niso_dom_options* options, niso_dom** out) {
  return NISO_CALL(nisogo_dom_new_frame, (uintptr_t)dom, (uintptr_t)options, (uintptr_t)out);
}

int32_t niso_dom_close(niso_dom* dom) {
  return NISO_CALL(nisogo_dom_close, (uintptr_t)dom);
}

int32_t niso_dom_free(niso_dom* dom) {
  return NISO_CALL_UNLESS_WAKING(nisogo_dom_free, (uintptr_t)dom);
}

int32_t niso_dom_free_without_flush(niso_dom* dom) {
  return NISO_CALL_UNLESS_WAKING(nisogo_dom_free_without_flush, (uintptr_t)dom);
}

int32_t niso_dom_poll_flush(niso_dom* dom, bool* out) {
  return NISO_CALL(nisogo_dom_poll_flush, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_dom_spin(niso_dom* dom, bool* ready) {
  return NISO_CALL_UNLESS_WAKING(nisogo_dom_spin, (uintptr_t)dom, (uintptr_t)ready);
}

int32_t niso_dom_wake(niso_dom* dom) {
  return NISO_CALL(nisogo_dom_wake, (uintptr_t)dom);
}

int32_t niso_dom_fd(niso_dom* dom, int32_t* out) {
  return NISO_CALL(nisogo_dom_fd, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_dom_fd_add(niso_dom* dom, niso_dom* other, void* key) {
  return NISO_CALL(nisogo_dom_fd_add, (uintptr_t)dom, (uintptr_t)other, (uintptr_t)key);
}

int32_t niso_dom_fd_remove(niso_dom* dom, niso_dom* other) {
  return NISO_CALL(nisogo_dom_fd_remove, (uintptr_t)dom, (uintptr_t)other);
}

int32_t niso_dom_fd_next_ready(niso_dom* dom, void** out) {
  return NISO_CALL(nisogo_dom_fd_next_ready, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_dom_fd_force(niso_dom* dom, bool readable) {
  return NISO_CALL(nisogo_dom_fd_force, (uintptr_t)dom, readable);
}

int32_t niso_dom_report(niso_dom* dom, niso_string* out) {
  return NISO_CALL(nisogo_dom_report, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_message_port_send_batch(niso_dom* dom, niso_handle self, const niso_bytes* messages, size_t messages_len) {
  return NISO_CALL(nisogo_message_port_send_batch, (uintptr_t)dom, self, (uintptr_t)messages, messages_len);
}

int32_t niso_message_port_receive_batch(niso_dom* dom, niso_handle self, int32_t timeout_ms, niso_bytes* messages, size_t messages_len, size_t* out) {
  return NISO_CALL_UNLESS_WAKING(nisogo_message_port_receive_batch, (uintptr_t)dom, self, timeout_ms, (uintptr_t)messages, messages_len, (uintptr_t)out);
}

int32_t niso_value_from_json(const char* json, size_t len, niso_bytes* out) {
  return NISO_CALL(nisogo_value_from_json, (uintptr_t)json, len, (uintptr_t)out);
}

int32_t niso_value_to_json(const uint8_t* bytes, size_t len, niso_string* out) {
  return NISO_CALL(nisogo_value_to_json, (uintptr_t)bytes, len, (uintptr_t)out);
}

int32_t niso_shared_buffer_new(size_t size, niso_attachment* out) {
  return NISO_CALL(nisogo_shared_buffer_new, size, (uintptr_t)out);
}

int32_t niso_descriptor_new(int32_t fd, niso_attachment* out) {
  return NISO_CALL(nisogo_descriptor_new, fd, (uintptr_t)out);
}

int32_t niso_dom_keep(niso_dom* dom, niso_handle event, const uint8_t* bytes, size_t len, niso_attachment* out) {
  return NISO_CALL(nisogo_dom_keep, (uintptr_t)dom, event, (uintptr_t)bytes, len, (uintptr_t)out);
}

int32_t niso_moved_new(const uint8_t* bytes, size_t len, size_t offset, const niso_attachment* owner, niso_attachment* out) {
  return NISO_CALL(nisogo_moved_new, (uintptr_t)bytes, len, offset, (uintptr_t)owner, (uintptr_t)out);
}

int32_t niso_attachment_describe(const niso_attachment* attachment, niso_attachment_info* out) {
  return NISO_CALL(nisogo_attachment_describe, (uintptr_t)attachment, (uintptr_t)out);
}

int32_t niso_attachment_retain(const niso_attachment* attachment) {
  return NISO_CALL(nisogo_attachment_retain, (uintptr_t)attachment);
}

int32_t niso_flush_all(int32_t timeout_ms) {
  return NISO_CALL(nisogo_flush_all, timeout_ms);
}

int32_t niso_event_target_new(niso_dom* dom, niso_handle* out) {
  return NISO_CALL(nisogo_event_target_new, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_event_target_add_event_listener(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_listener_fn callback_fn, void* callback_userdata, niso_drop_fn callback_drop, const niso_add_event_listener_options* options) {
  int32_t niso_status = NISO_CALL(nisogo_event_target_add_event_listener, (uintptr_t)dom, self, (uintptr_t)type, type_len, (uintptr_t)callback_fn, (uintptr_t)callback_userdata, (uintptr_t)callback_drop, (uintptr_t)options);
  if (niso_status != NISO_OK || !callback_fn) nisort_drop_refused(callback_drop, callback_userdata);
  return niso_status;
}

int32_t niso_event_target_add_event_listener_until(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_listener_fn callback_fn, void* callback_userdata, niso_drop_fn callback_drop, niso_handle signal, const niso_add_event_listener_options* options) {
  int32_t niso_status = NISO_CALL(nisogo_event_target_add_event_listener_until, (uintptr_t)dom, self, (uintptr_t)type, type_len, (uintptr_t)callback_fn, (uintptr_t)callback_userdata, (uintptr_t)callback_drop, signal, (uintptr_t)options);
  if (niso_status != NISO_OK || !callback_fn) nisort_drop_refused(callback_drop, callback_userdata);
  return niso_status;
}

int32_t niso_event_target_remove_event_listener(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_listener_fn callback_fn, void* callback_userdata, const niso_event_listener_options* options) {
  return NISO_CALL(nisogo_event_target_remove_event_listener, (uintptr_t)dom, self, (uintptr_t)type, type_len, (uintptr_t)callback_fn, (uintptr_t)callback_userdata, (uintptr_t)options);
}

int32_t niso_event_target_dispatch_event(niso_dom* dom, niso_handle self, niso_handle event, bool* out) {
  NISO_STEP(niso_step, 1);
  int32_t niso_status = nisort_follow(&niso_step, NISO_CALL(nisogo_event_target_dispatch_event, (uintptr_t)dom, self, event, (uintptr_t)out, (uintptr_t)&niso_step));
  if (niso_status == NISO_OK) *out = niso_step.result;
  return niso_status;
}

int32_t niso_event_target_fire_event(niso_dom* dom, niso_handle self, niso_handle event, bool* out) {
  NISO_STEP(niso_step, 1);
  int32_t niso_status = nisort_follow(&niso_step, NISO_CALL(nisogo_event_target_fire_event, (uintptr_t)dom, self, event, (uintptr_t)out, (uintptr_t)&niso_step));
  if (niso_status == NISO_OK) *out = niso_step.result;
  return niso_status;
}

int32_t niso_event_target_listener_count(niso_dom* dom, niso_handle self, const char* type, size_t type_len, uint32_t* out) {
  return NISO_CALL(nisogo_event_target_listener_count, (uintptr_t)dom, self, (uintptr_t)type, type_len, (uintptr_t)out);
}

int32_t niso_event_target_remove_all_listeners(niso_dom* dom, niso_handle self, const char* type, size_t type_len) {
  return NISO_CALL(nisogo_event_target_remove_all_listeners, (uintptr_t)dom, self, (uintptr_t)type, type_len);
}

int32_t niso_event_target_set_event_handler(niso_dom* dom, niso_handle self, const char* type, size_t type_len, niso_event_handler_non_null_fn handler_fn, void* handler_userdata, niso_drop_fn handler_drop) {
  int32_t niso_status = NISO_CALL(nisogo_event_target_set_event_handler, (uintptr_t)dom, self, (uintptr_t)type, type_len, (uintptr_t)handler_fn, (uintptr_t)handler_userdata, (uintptr_t)handler_drop);
  if (niso_status != NISO_OK || !handler_fn) nisort_drop_refused(handler_drop, handler_userdata);
  return niso_status;
}

int32_t niso_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_event_init* event_init_dict, niso_handle* out) {
  return NISO_CALL(nisogo_event_new, (uintptr_t)dom, (uintptr_t)type, type_len, (uintptr_t)event_init_dict, (uintptr_t)out);
}

int32_t niso_event_get_type(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_event_get_type, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_target(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_event_get_target, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_src_element(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_event_get_src_element, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_current_target(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_event_get_current_target, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_composed_path(niso_dom* dom, niso_handle self, niso_handles* out) {
  return NISO_CALL(nisogo_event_composed_path, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_event_phase(niso_dom* dom, niso_handle self, uint16_t* out) {
  return NISO_CALL(nisogo_event_get_event_phase, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_stop_propagation(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_event_stop_propagation, (uintptr_t)dom, self);
}

int32_t niso_event_get_cancel_bubble(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_event_get_cancel_bubble, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_set_cancel_bubble(niso_dom* dom, niso_handle self, bool value) {
  return NISO_CALL(nisogo_event_set_cancel_bubble, (uintptr_t)dom, self, value);
}

int32_t niso_event_stop_immediate_propagation(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_event_stop_immediate_propagation, (uintptr_t)dom, self);
}

int32_t niso_event_get_bubbles(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_event_get_bubbles, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_cancelable(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_event_get_cancelable, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_return_value(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_event_get_return_value, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_set_return_value(niso_dom* dom, niso_handle self, bool value) {
  return NISO_CALL(nisogo_event_set_return_value, (uintptr_t)dom, self, value);
}

int32_t niso_event_prevent_default(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_event_prevent_default, (uintptr_t)dom, self);
}

int32_t niso_event_get_default_prevented(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_event_get_default_prevented, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_composed(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_event_get_composed, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_is_trusted(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_event_get_is_trusted, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_get_time_stamp(niso_dom* dom, niso_handle self, double* out) {
  return NISO_CALL(nisogo_event_get_time_stamp, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_event_init_event(niso_dom* dom, niso_handle self, const char* type, size_t type_len, bool bubbles, bool cancelable) {
  return NISO_CALL(nisogo_event_init_event, (uintptr_t)dom, self, (uintptr_t)type, type_len, bubbles, cancelable);
}

int32_t niso_event_uninitialize(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_event_uninitialize, (uintptr_t)dom, self);
}

int32_t niso_custom_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_custom_event_init* event_init_dict, niso_handle* out) {
  return NISO_CALL(nisogo_custom_event_new, (uintptr_t)dom, (uintptr_t)type, type_len, (uintptr_t)event_init_dict, (uintptr_t)out);
}

int32_t niso_custom_event_get_detail(niso_dom* dom, niso_handle self, niso_bytes* out) {
  return NISO_CALL(nisogo_custom_event_get_detail, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_custom_event_init_custom_event(niso_dom* dom, niso_handle self, const char* type, size_t type_len, bool bubbles, bool cancelable, const uint8_t* detail, size_t detail_len) {
  return NISO_CALL(nisogo_custom_event_init_custom_event, (uintptr_t)dom, self, (uintptr_t)type, type_len, bubbles, cancelable, (uintptr_t)detail, detail_len);
}

int32_t niso_abort_controller_new(niso_dom* dom, niso_handle* out) {
  return NISO_CALL(nisogo_abort_controller_new, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_abort_controller_get_signal(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_abort_controller_get_signal, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_abort_controller_abort(niso_dom* dom, niso_handle self, const uint8_t* reason, size_t reason_len) {
  NISO_STEP(niso_step, 1);
  int32_t niso_status = nisort_follow(&niso_step, NISO_CALL(nisogo_abort_controller_abort, (uintptr_t)dom, self, (uintptr_t)reason, reason_len, (uintptr_t)&niso_step));
  return niso_status;
}

int32_t niso_abort_signal_abort(niso_dom* dom, const uint8_t* reason, size_t reason_len, niso_handle* out) {
  return NISO_CALL(nisogo_abort_signal_abort, (uintptr_t)dom, (uintptr_t)reason, reason_len, (uintptr_t)out);
}

int32_t niso_abort_signal_timeout(niso_dom* dom, uint64_t milliseconds, niso_handle* out) {
  return NISO_CALL(nisogo_abort_signal_timeout, (uintptr_t)dom, milliseconds, (uintptr_t)out);
}

int32_t niso_abort_signal_any(niso_dom* dom, const niso_handle* signals, size_t signals_len, niso_handle* out) {
  return NISO_CALL(nisogo_abort_signal_any, (uintptr_t)dom, (uintptr_t)signals, signals_len, (uintptr_t)out);
}

int32_t niso_abort_signal_get_aborted(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_abort_signal_get_aborted, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_abort_signal_get_reason(niso_dom* dom, niso_handle self, niso_bytes* out) {
  return NISO_CALL(nisogo_abort_signal_get_reason, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_abort_signal_get_reason_id(niso_dom* dom, niso_handle self, uint64_t* out) {
  return NISO_CALL(nisogo_abort_signal_get_reason_id, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_abort_signal_get_onabort(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_abort_signal_get_onabort, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_abort_signal_set_onabort(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_abort_signal_set_onabort, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_message_port_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len) {
  if (nisort_lane_send(dom, self, message, message_len, transfer, transfer_len)) return NISO_OK;
  return NISO_CALL(nisogo_message_port_send, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)transfer, transfer_len);
}

int32_t niso_message_port_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_send_with_attachments, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_message_port_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_send_segments, (uintptr_t)dom, self, (uintptr_t)segments, segments_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_message_port_hand_over(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* owners, size_t owners_len) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_hand_over, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)transfer, transfer_len, (uintptr_t)owners, owners_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(owners, owners_len);
  return niso_status;
}

int32_t niso_message_port_transfer_here(niso_dom* dom, const niso_handle* ports, size_t ports_len, niso_handles* out) {
  return NISO_CALL(nisogo_message_port_transfer_here, (uintptr_t)dom, (uintptr_t)ports, ports_len, (uintptr_t)out);
}

int32_t niso_message_port_export(niso_dom* dom, niso_handle self, uint64_t* out) {
  return NISO_CALL(nisogo_message_port_export, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_import(niso_dom* dom, uint64_t ticket, niso_handle* out) {
  return NISO_CALL(nisogo_message_port_import, (uintptr_t)dom, ticket, (uintptr_t)out);
}

int32_t niso_message_port_discard_ticket(niso_dom* dom, uint64_t ticket) {
  return NISO_CALL(nisogo_message_port_discard_ticket, (uintptr_t)dom, ticket);
}

int32_t niso_message_port_from_fd(niso_dom* dom, int32_t fd, niso_handle* out) {
  return NISO_CALL(nisogo_message_port_from_fd, (uintptr_t)dom, fd, (uintptr_t)out);
}

int32_t niso_message_port_to_fd(niso_dom* dom, niso_handle self, int32_t* out) {
  return NISO_CALL(nisogo_message_port_to_fd, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_describe_fd(niso_dom* dom, int32_t fd, int32_t child_fd, niso_string* out) {
  return NISO_CALL(nisogo_message_port_describe_fd, (uintptr_t)dom, fd, child_fd, (uintptr_t)out);
}

int32_t niso_message_port_from_parent(niso_dom* dom, const char* value, size_t value_len, niso_handle* out) {
  return NISO_CALL(nisogo_message_port_from_parent, (uintptr_t)dom, (uintptr_t)value, value_len, (uintptr_t)out);
}

int32_t niso_message_port_listen(niso_dom* dom, const char* path, size_t path_len, const niso_listen_options* options, niso_handle* out) {
  return NISO_CALL(nisogo_message_port_listen, (uintptr_t)dom, (uintptr_t)path, path_len, (uintptr_t)options, (uintptr_t)out);
}

int32_t niso_message_port_connect(niso_dom* dom, const char* path, size_t path_len, niso_handle* out) {
  return NISO_CALL(nisogo_message_port_connect, (uintptr_t)dom, (uintptr_t)path, path_len, (uintptr_t)out);
}

int32_t niso_message_port_connect_within(niso_dom* dom, const char* path, size_t path_len, int32_t timeout_ms, niso_handle* out) {
  return NISO_CALL(nisogo_message_port_connect_within, (uintptr_t)dom, (uintptr_t)path, path_len, timeout_ms, (uintptr_t)out);
}

int32_t niso_message_port_flush(niso_dom* dom, int32_t timeout_ms) {
  return NISO_CALL(nisogo_message_port_flush, (uintptr_t)dom, timeout_ms);
}

int32_t niso_message_port_get_failure(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_message_port_get_failure, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_get_peer_pid(niso_dom* dom, niso_handle self, int64_t* out) {
  return NISO_CALL(nisogo_message_port_get_peer_pid, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_get_disconnected(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_message_port_get_disconnected, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_get_peer_place(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_message_port_get_peer_place, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_get_peer_uid(niso_dom* dom, niso_handle self, int64_t* out) {
  return NISO_CALL(nisogo_message_port_get_peer_uid, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_get_buffered_amount(niso_dom* dom, niso_handle self, uint64_t* out) {
  return NISO_CALL(nisogo_message_port_get_buffered_amount, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_watch_drain(niso_dom* dom, niso_handle self, uint64_t mark) {
  return NISO_CALL(nisogo_message_port_watch_drain, (uintptr_t)dom, self, mark);
}

int32_t niso_message_port_add_drain_waiter(niso_dom* dom, niso_handle self, uint64_t mark, niso_event_listener_fn waiter_fn, void* waiter_userdata, niso_drop_fn waiter_drop) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_add_drain_waiter, (uintptr_t)dom, self, mark, (uintptr_t)waiter_fn, (uintptr_t)waiter_userdata, (uintptr_t)waiter_drop);
  if (niso_status != NISO_OK || !waiter_fn) nisort_drop_refused(waiter_drop, waiter_userdata);
  return niso_status;
}

int32_t niso_message_port_remove_drain_waiter(niso_dom* dom, niso_handle self, niso_event_listener_fn waiter_fn, void* waiter_userdata) {
  return NISO_CALL(nisogo_message_port_remove_drain_waiter, (uintptr_t)dom, self, (uintptr_t)waiter_fn, (uintptr_t)waiter_userdata);
}

int32_t niso_message_port_set_queue_limit(niso_dom* dom, uint64_t bytes) {
  return NISO_CALL(nisogo_message_port_set_queue_limit, (uintptr_t)dom, bytes);
}

int32_t niso_message_port_get_ondrain(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_message_port_get_ondrain, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_set_ondrain(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_set_ondrain, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_message_port_start(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_message_port_start, (uintptr_t)dom, self);
}

int32_t niso_message_port_pause(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_message_port_pause, (uintptr_t)dom, self);
}

int32_t niso_message_port_receive(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_message_port_receive, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_wait(niso_dom* dom, niso_handle self, int32_t timeout_ms, uint16_t* out) {
  return NISO_CALL(nisogo_message_port_wait, (uintptr_t)dom, self, timeout_ms, (uintptr_t)out);
}

int32_t niso_message_port_close(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_message_port_close, (uintptr_t)dom, self);
}

int32_t niso_message_port_get_onmessage(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_message_port_get_onmessage, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_set_onmessage, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_message_port_get_onmessageerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_message_port_get_onmessageerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_set_onmessageerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_message_port_get_onclose(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_message_port_get_onclose, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_port_set_onclose(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_message_port_set_onclose, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_port_server_start(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_port_server_start, (uintptr_t)dom, self);
}

int32_t niso_port_server_accept(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_port_server_accept, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_port_server_close(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_port_server_close, (uintptr_t)dom, self);
}

int32_t niso_port_server_get_onconnect(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_port_server_get_onconnect, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_port_server_set_onconnect(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_port_server_set_onconnect, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_message_channel_new(niso_dom* dom, niso_handle* out) {
  return NISO_CALL(nisogo_message_channel_new, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_message_channel_get_port1(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_message_channel_get_port1, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_channel_get_port2(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_message_channel_get_port2, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_message_event_init* event_init_dict, niso_handle* out) {
  return NISO_CALL(nisogo_message_event_new, (uintptr_t)dom, (uintptr_t)type, type_len, (uintptr_t)event_init_dict, (uintptr_t)out);
}

int32_t niso_message_event_get_data(niso_dom* dom, niso_handle self, niso_bytes* out) {
  if (nisort_inline_read(dom, self, 1, out)) return NISO_OK;
  return NISO_CALL(nisogo_message_event_get_data, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_event_get_origin(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_message_event_get_origin, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_event_get_last_event_id(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_message_event_get_last_event_id, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_event_get_source(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_message_event_get_source, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_event_get_ports(niso_dom* dom, niso_handle self, niso_handles* out) {
  return NISO_CALL(nisogo_message_event_get_ports, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_event_get_attachments(niso_dom* dom, niso_handle self, niso_attachments* out) {
  return NISO_CALL(nisogo_message_event_get_attachments, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_message_event_reject(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_message_event_reject, (uintptr_t)dom, self);
}

int32_t niso_message_event_restore(niso_dom* dom, niso_handle target, const char* origin, size_t origin_len, double time_stamp, niso_handle* out) {
  return NISO_CALL(nisogo_message_event_restore, (uintptr_t)dom, target, (uintptr_t)origin, origin_len, time_stamp, (uintptr_t)out);
}

int32_t niso_message_event_init_message_event(niso_dom* dom, niso_handle self, const char* type, size_t type_len, bool bubbles, bool cancelable, const uint8_t* data, size_t data_len, const char* origin, size_t origin_len, const char* last_event_id, size_t last_event_id_len, niso_handle source, const niso_handle* ports, size_t ports_len) {
  return NISO_CALL(nisogo_message_event_init_message_event, (uintptr_t)dom, self, (uintptr_t)type, type_len, bubbles, cancelable, (uintptr_t)data, data_len, (uintptr_t)origin, origin_len, (uintptr_t)last_event_id, last_event_id_len, source, (uintptr_t)ports, ports_len);
}

int32_t niso_broadcast_channel_new(niso_dom* dom, const char* name, size_t name_len, niso_handle* out) {
  return NISO_CALL(nisogo_broadcast_channel_new, (uintptr_t)dom, (uintptr_t)name, name_len, (uintptr_t)out);
}

int32_t niso_broadcast_channel_get_name(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_broadcast_channel_get_name, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_broadcast_channel_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len) {
  return NISO_CALL(nisogo_broadcast_channel_send, (uintptr_t)dom, self, (uintptr_t)message, message_len);
}

int32_t niso_broadcast_channel_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_broadcast_channel_send_with_attachments, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_broadcast_channel_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_broadcast_channel_send_segments, (uintptr_t)dom, self, (uintptr_t)segments, segments_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_broadcast_channel_receive(niso_dom* dom, niso_handle self, niso_handle* out) {
  return NISO_CALL(nisogo_broadcast_channel_receive, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_broadcast_channel_close(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_broadcast_channel_close, (uintptr_t)dom, self);
}

int32_t niso_broadcast_channel_get_closed(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_broadcast_channel_get_closed, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_broadcast_channel_join_group(niso_dom* dom, const char* name, size_t name_len) {
  return NISO_CALL(nisogo_broadcast_channel_join_group, (uintptr_t)dom, (uintptr_t)name, name_len);
}

int32_t niso_broadcast_channel_get_onmessage(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_broadcast_channel_get_onmessage, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_broadcast_channel_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_broadcast_channel_set_onmessage, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_broadcast_channel_get_onmessageerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_broadcast_channel_get_onmessageerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_broadcast_channel_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_broadcast_channel_set_onmessageerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_window_create_window(niso_dom* dom, niso_handle* out) {
  return NISO_CALL(nisogo_window_create_window, (uintptr_t)dom, (uintptr_t)out);
}

int32_t niso_window_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len) {
  return NISO_CALL(nisogo_window_send, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)target_origin, target_origin_len, (uintptr_t)transfer, transfer_len);
}

int32_t niso_window_get_id(niso_dom* dom, niso_handle self, uint64_t* out) {
  return NISO_CALL(nisogo_window_get_id, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_window_get_onmessage(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_window_get_onmessage, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_window_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_window_set_onmessage, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_window_get_onmessageerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_window_get_onmessageerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_window_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_window_set_onmessageerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_window_report_exception(niso_dom* dom, niso_handle self, niso_handle event) {
  NISO_STEP(niso_step, 1);
  int32_t niso_status = nisort_follow(&niso_step, NISO_CALL(nisogo_window_report_exception, (uintptr_t)dom, self, event, (uintptr_t)&niso_step));
  return niso_status;
}

int32_t niso_window_get_onerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_window_get_onerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_window_set_onerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_window_set_onerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_window_proxy_find_window(niso_dom* dom, uint64_t id, niso_handle* out) {
  return NISO_CALL(nisogo_window_proxy_find_window, (uintptr_t)dom, id, (uintptr_t)out);
}

int32_t niso_window_proxy_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_window_proxy_send_with_attachments, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)target_origin, target_origin_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_window_proxy_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_window_proxy_send_segments, (uintptr_t)dom, self, (uintptr_t)segments, segments_len, (uintptr_t)target_origin, target_origin_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_window_proxy_check_target_origin(niso_dom* dom, niso_handle self, const char* target_origin, size_t target_origin_len) {
  return NISO_CALL(nisogo_window_proxy_check_target_origin, (uintptr_t)dom, self, (uintptr_t)target_origin, target_origin_len);
}

int32_t niso_window_proxy_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const char* target_origin, size_t target_origin_len, const niso_handle* transfer, size_t transfer_len) {
  return NISO_CALL(nisogo_window_proxy_send, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)target_origin, target_origin_len, (uintptr_t)transfer, transfer_len);
}

int32_t niso_window_proxy_get_id(niso_dom* dom, niso_handle self, uint64_t* out) {
  return NISO_CALL(nisogo_window_proxy_get_id, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_worker_create_worker(niso_dom* dom, const char* name, size_t name_len, niso_handle* out) {
  return NISO_CALL(nisogo_worker_create_worker, (uintptr_t)dom, (uintptr_t)name, name_len, (uintptr_t)out);
}

int32_t niso_worker_get_ticket(niso_dom* dom, niso_handle self, uint64_t* out) {
  return NISO_CALL(nisogo_worker_get_ticket, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_worker_get_failure(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_worker_get_failure, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_worker_terminate(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_worker_terminate, (uintptr_t)dom, self);
}

int32_t niso_worker_get_onerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_worker_get_onerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_worker_set_onerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_worker_set_onerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_worker_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len) {
  return NISO_CALL(nisogo_worker_send, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)transfer, transfer_len);
}

int32_t niso_worker_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_worker_send_with_attachments, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_worker_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_worker_send_segments, (uintptr_t)dom, self, (uintptr_t)segments, segments_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_worker_get_onmessage(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_worker_get_onmessage, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_worker_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_worker_set_onmessage, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_worker_get_onmessageerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_worker_get_onmessageerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_worker_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_worker_set_onmessageerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_worker_global_scope_report_exception(niso_dom* dom, niso_handle self, niso_handle event) {
  NISO_STEP(niso_step, 1);
  int32_t niso_status = nisort_follow(&niso_step, NISO_CALL(nisogo_worker_global_scope_report_exception, (uintptr_t)dom, self, event, (uintptr_t)&niso_step));
  return niso_status;
}

int32_t niso_worker_global_scope_get_onerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_worker_global_scope_get_onerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_worker_global_scope_set_onerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_worker_global_scope_set_onerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_dedicated_worker_global_scope_attach(niso_dom* dom, uint64_t ticket, niso_handle* out) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_attach, (uintptr_t)dom, ticket, (uintptr_t)out);
}

int32_t niso_dedicated_worker_global_scope_start(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_start, (uintptr_t)dom, self);
}

int32_t niso_dedicated_worker_global_scope_fail(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_fail, (uintptr_t)dom, self);
}

int32_t niso_dedicated_worker_global_scope_fail_with(niso_dom* dom, niso_handle self, const char* cause, size_t cause_len) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_fail_with, (uintptr_t)dom, self, (uintptr_t)cause, cause_len);
}

int32_t niso_dedicated_worker_global_scope_get_name(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_get_name, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_dedicated_worker_global_scope_close(niso_dom* dom, niso_handle self) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_close, (uintptr_t)dom, self);
}

int32_t niso_dedicated_worker_global_scope_get_closing(niso_dom* dom, niso_handle self, bool* out) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_get_closing, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_dedicated_worker_global_scope_send(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_send, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)transfer, transfer_len);
}

int32_t niso_dedicated_worker_global_scope_send_with_attachments(niso_dom* dom, niso_handle self, const uint8_t* message, size_t message_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_dedicated_worker_global_scope_send_with_attachments, (uintptr_t)dom, self, (uintptr_t)message, message_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_dedicated_worker_global_scope_send_segments(niso_dom* dom, niso_handle self, const niso_bytes* segments, size_t segments_len, const niso_handle* transfer, size_t transfer_len, const niso_attachment* attachments, size_t attachments_len) {
  int32_t niso_status = NISO_CALL(nisogo_dedicated_worker_global_scope_send_segments, (uintptr_t)dom, self, (uintptr_t)segments, segments_len, (uintptr_t)transfer, transfer_len, (uintptr_t)attachments, attachments_len);
  if (niso_status != NISO_OK) nisort_drop_all_refused(attachments, attachments_len);
  return niso_status;
}

int32_t niso_dedicated_worker_global_scope_get_onmessage(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_get_onmessage, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_dedicated_worker_global_scope_set_onmessage(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_dedicated_worker_global_scope_set_onmessage, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_dedicated_worker_global_scope_get_onmessageerror(niso_dom* dom, niso_handle self, void** out) {
  return NISO_CALL(nisogo_dedicated_worker_global_scope_get_onmessageerror, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_dedicated_worker_global_scope_set_onmessageerror(niso_dom* dom, niso_handle self, niso_event_handler_non_null_fn value_fn, void* value_userdata, niso_drop_fn value_drop) {
  int32_t niso_status = NISO_CALL(nisogo_dedicated_worker_global_scope_set_onmessageerror, (uintptr_t)dom, self, (uintptr_t)value_fn, (uintptr_t)value_userdata, (uintptr_t)value_drop);
  if (niso_status != NISO_OK || !value_fn) nisort_drop_refused(value_drop, value_userdata);
  return niso_status;
}

int32_t niso_error_event_new(niso_dom* dom, const char* type, size_t type_len, const niso_error_event_init* event_init_dict, niso_handle* out) {
  return NISO_CALL(nisogo_error_event_new, (uintptr_t)dom, (uintptr_t)type, type_len, (uintptr_t)event_init_dict, (uintptr_t)out);
}

int32_t niso_error_event_get_message(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_error_event_get_message, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_error_event_get_filename(niso_dom* dom, niso_handle self, niso_string* out) {
  return NISO_CALL(nisogo_error_event_get_filename, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_error_event_get_lineno(niso_dom* dom, niso_handle self, uint32_t* out) {
  return NISO_CALL(nisogo_error_event_get_lineno, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_error_event_get_colno(niso_dom* dom, niso_handle self, uint32_t* out) {
  return NISO_CALL(nisogo_error_event_get_colno, (uintptr_t)dom, self, (uintptr_t)out);
}

int32_t niso_error_event_get_error(niso_dom* dom, niso_handle self, niso_bytes* out) {
  return NISO_CALL(nisogo_error_event_get_error, (uintptr_t)dom, self, (uintptr_t)out);
}
