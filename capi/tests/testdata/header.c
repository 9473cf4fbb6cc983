/* niso.h needs nothing before it, may be included twice, and has macros that suit C and C++. */
#include <niso.h>
#include <niso.h>

niso_dom_options dom_options = NISO_DOM_OPTIONS_DEFAULTS;
niso_add_event_listener_options add_options = NISO_ADD_EVENT_LISTENER_OPTIONS_DEFAULTS;
niso_event_listener_options remove_options = NISO_EVENT_LISTENER_OPTIONS_DEFAULTS;
niso_event_init event_init = NISO_EVENT_INIT_DEFAULTS;
niso_message_event_init message_event_init = NISO_MESSAGE_EVENT_INIT_DEFAULTS;
niso_string string = {"", NISO_AUTO_LENGTH};
