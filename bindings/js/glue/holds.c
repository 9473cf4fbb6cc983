// Holds on what niso counts the holders of: shared buffers, descriptors, and the bytes of a message.
#include <errno.h>
#include <fcntl.h>

#include "glue.h"

#pragma weak host_from_hold
#pragma weak host_to_hold
#pragma weak host_adopt
#pragma weak host_find_shared_buffer

// Takes over the hold.
static host_value give(host_call* call, niso_attachment hold) {
  if (host_from_hold) return host_from_hold(call, hold);
  niso_attachment_drop(&hold);
  host_throw(call, "NotSupportedError", "niso's host for this engine has no shared buffers and no descriptors");
  return host_nothing(call);
}

static host_value give_copy(host_call* call, const niso_attachment* hold) {
  GLUE_TRY(call, niso_attachment_retain(hold));
  return give(call, *hold);
}

static niso_attachment* to_hold(host_call* call, host_value value) { return host_to_hold ? host_to_hold(call, value) : NULL; }
static niso_attachment* hold_argument(host_call* call) { return to_hold(call, host_argument(call, 0)); }

// ---- Attachments

niso_attachment glue_to_attachment(host_call* call, host_value value) {
  const niso_attachment* hold = to_hold(call, value);
  return hold ? *hold : (niso_attachment){(void*)(uintptr_t)host_to_number(call, value), host_drop_attachment};
}

void glue_hand_over(host_call* call, const niso_attachment* attachments, size_t count) {
  for (size_t i = 0; i < count && !host_failed(call); i++) {
    if (attachments[i].drop == host_drop_attachment) host_send_attachment(attachments[i].userdata);
    else niso_attachment_retain(&attachments[i]);  // it cannot fail, since JS has a hold
  }
}

host_value glue_from_attachment(host_call* call, niso_attachment attachment) {
  if (attachment.drop == host_drop_attachment) return host_from_number(call, (double)(uintptr_t)attachment.userdata);
  bool is_held = host_from_hold && niso_attachment_retain(&attachment) == NISO_OK;
  return is_held ? give(call, attachment) : host_from_number(call, 0);
}

// ---- The functions that JS calls

// shared_buffer_new(size) returns a hold.
host_value glue_shared_buffer_new(host_call* call) {
  niso_attachment hold;
  size_t size = (size_t)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_shared_buffer_new(size, &hold));
  return give(call, hold);
}

// descriptor_new(fd) returns a hold.
host_value glue_descriptor_new(host_call* call) {
  niso_attachment hold;
  int32_t descriptor = (int32_t)host_to_number(call, host_argument(call, 0));
  GLUE_TRY(call, niso_descriptor_new(descriptor, &hold));
  return give(call, hold);
}

host_value glue_hold_copy(host_call* call) { return give_copy(call, hold_argument(call)); }

host_value glue_hold_drop(host_call* call) {
  niso_attachment_drop(hold_argument(call));
  return host_nothing(call);
}

// hold_describe(hold) returns the kind, the descriptor, the size, the number that all holds on the thing have, and the offset.
host_value glue_hold_describe(host_call* call) {
  niso_attachment_info info;
  const niso_attachment* hold = hold_argument(call);
  GLUE_TRY(call, niso_attachment_describe(hold, &info));
  const double fields[] = {info.kind, info.fd, (double)info.len, (double)(uintptr_t)hold->userdata, (double)info.offset};
  host_value list = host_new_array(call);
  for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) host_set_element(call, list, i, host_from_number(call, fields[i]));
  return list;
}

// hold_to_buffer(hold) returns a SharedArrayBuffer, or an ArrayBuffer for moved bytes, or null if the engine cannot make one. The memory is not empty.
host_value glue_hold_to_buffer(host_call* call) {
  niso_attachment_info info;
  const niso_attachment* hold = hold_argument(call);
  if (!host_adopt) return host_null(call);
  GLUE_TRY(call, niso_attachment_describe(hold, &info));
  GLUE_TRY(call, niso_attachment_retain(hold));
  return host_adopt(call, *hold, &info);
}

// hold_from_buffer(view) returns a hold on the shared buffer whose first byte the view has, or null if that is not niso's.
host_value glue_hold_from_buffer(host_call* call) {
  niso_bytes bytes = host_to_bytes(call, host_argument(call, 0));
  const niso_attachment* hold = host_find_shared_buffer && !host_failed(call) ? host_find_shared_buffer(bytes.ptr) : NULL;
  return hold ? give_copy(call, hold) : host_null(call);
}

// keep_bytes(event, view) returns an ArrayBuffer over that part of the event's message, or null if JS has to copy it.
host_value glue_keep_bytes(host_call* call) {
  niso_attachment hold;
  niso_attachment_info info;
  niso_handle event = (niso_handle)host_to_number(call, host_argument(call, 0));
  niso_bytes bytes = host_to_bytes(call, host_argument(call, 1));
  // An older sender does not pad, and an engine takes for granted that a buffer suits every typed array.
  bool is_aligned = (uintptr_t)bytes.ptr % sizeof(double) == 0;
  if (host_failed(call) || !host_adopt || !is_aligned) return host_null(call);
  if (niso_dom_keep(host_dom(call), event, bytes.ptr, bytes.len, &hold) != NISO_OK) return host_null(call);
  GLUE_TRY(call, niso_attachment_describe(&hold, &info));
  return host_adopt(call, hold, &info);
}

// duplicate_descriptor(fd) returns one that the script owns. It is never a standard stream's number.
host_value glue_duplicate_descriptor(host_call* call) {
  int descriptor = (int)host_to_number(call, host_argument(call, 0));
  if (host_failed(call)) return host_nothing(call);
  int duplicate = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
  if (duplicate >= 0) return host_from_number(call, duplicate);
  if (errno == EBADF) host_throw(call, "InvalidStateError", "something other than the Descriptor has closed its fd");
  else host_throw(call, "QuotaExceededError", "the process is out of descriptors");
  return host_nothing(call);
}
