// Ending a hold on a shared buffer, a descriptor or kept bytes.
#include "_cgo_export.h"
#include "runtime.h"

// In the child of a fork there is nothing to do.
void nisort_drop_resource(void* number) {
  if (!nisort_forked) NISO_CALL(nisogo_drop_resource, (uintptr_t)number);
}

void niso_attachment_drop(niso_attachment* attachment) {
  if (!attachment) return;
  niso_attachment dropped = *attachment;
  *attachment = (niso_attachment){NULL, NULL};
  if (dropped.drop) dropped.drop(dropped.userdata);
}
