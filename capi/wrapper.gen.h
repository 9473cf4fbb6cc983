// Code generated from the IDL by `make generate`. DO NOT EDIT.
#pragma once
#include "cursor.h"

extern const niso_add_event_listener_options nisodefault_add_event_listener_options;
extern const niso_event_listener_options nisodefault_event_listener_options;
extern const niso_event_init nisodefault_event_init;
extern const niso_custom_event_init nisodefault_custom_event_init;
extern const niso_listen_options nisodefault_listen_options;
extern const niso_message_event_init nisodefault_message_event_init;
extern const niso_error_event_init nisodefault_error_event_init;
void nisocall_event_listener_fn(uintptr_t niso_fn, uintptr_t userdata, uintptr_t dom, niso_handle event);
void nisocall_event_handler_non_null_fn(uintptr_t niso_fn, uintptr_t userdata, uintptr_t dom, niso_handle event);
