// A shared object that embeds libniso.a, for unload.c.
#include <niso.h>

int32_t plugin_dom_new(const niso_dom_options* options, niso_dom** out) { return niso_dom_new(options, out); }

int32_t plugin_dom_free(niso_dom* dom) { return niso_dom_free(dom); }
