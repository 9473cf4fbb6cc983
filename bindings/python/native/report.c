// The reports of doms, as JSON.
#include "native.h"

static PyObject* report_of(niso_dom* dom) {
  niso_string json;
  if (!succeeded(niso_dom_report(claim(dom), &json))) return NULL;
  PyObject* bytes = PyBytes_FromStringAndSize(json.ptr, (Py_ssize_t)json.len);
  niso_string_free(&json);
  return bytes;
}

PyObject* report_home(PyObject* Py_UNUSED(module), PyObject* Py_UNUSED(unused)) { return report_of(state()->home); }

PyObject* endpoint_report(Endpoint* self, PyObject* Py_UNUSED(unused)) {
  unsigned long long handle = self->handle;
  PyObject* started = self->started || self->kind != PORT ? Py_True : Py_False;
  PyObject* listening = self->kept || self->drain_request ? Py_True : Py_False;
  return Py_BuildValue("KOON", handle, started, listening, self->mailbox ? report_of(self->dom) : Py_NewRef(Py_None));
}
