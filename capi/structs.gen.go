// Code generated from the IDL by `make generate`. DO NOT EDIT.

package main

// #include "runtime.h"
import "C"

import "unsafe"

// Each assignment below compiles only if Go and C agree: on the size of a struct, or on the offset
// and the size of a field.

var (
	_ [unsafe.Sizeof(span{})]byte = [C.sizeof_niso_handles]byte{}

	_ [unsafe.Offsetof(span{}.address)][unsafe.Sizeof(span{}.address)]byte = [unsafe.Offsetof(C.niso_handles{}.ptr)][unsafe.Sizeof(C.niso_handles{}.ptr)]byte{}
	_ [unsafe.Offsetof(span{}.length)][unsafe.Sizeof(span{}.length)]byte   = [unsafe.Offsetof(C.niso_handles{}.len)][unsafe.Sizeof(C.niso_handles{}.len)]byte{}
)

var (
	_ [unsafe.Sizeof(span{})]byte = [C.sizeof_niso_bytes]byte{}

	_ [unsafe.Offsetof(span{}.address)][unsafe.Sizeof(span{}.address)]byte = [unsafe.Offsetof(C.niso_bytes{}.ptr)][unsafe.Sizeof(C.niso_bytes{}.ptr)]byte{}
	_ [unsafe.Offsetof(span{}.length)][unsafe.Sizeof(span{}.length)]byte   = [unsafe.Offsetof(C.niso_bytes{}.len)][unsafe.Sizeof(C.niso_bytes{}.len)]byte{}
)

var (
	_ [unsafe.Sizeof(span{})]byte = [C.sizeof_niso_string]byte{}

	_ [unsafe.Offsetof(span{}.address)][unsafe.Sizeof(span{}.address)]byte = [unsafe.Offsetof(C.niso_string{}.ptr)][unsafe.Sizeof(C.niso_string{}.ptr)]byte{}
	_ [unsafe.Offsetof(span{}.length)][unsafe.Sizeof(span{}.length)]byte   = [unsafe.Offsetof(C.niso_string{}.len)][unsafe.Sizeof(C.niso_string{}.len)]byte{}
)

var (
	_ [unsafe.Sizeof(span{})]byte = [C.sizeof_niso_attachments]byte{}

	_ [unsafe.Offsetof(span{}.address)][unsafe.Sizeof(span{}.address)]byte = [unsafe.Offsetof(C.niso_attachments{}.ptr)][unsafe.Sizeof(C.niso_attachments{}.ptr)]byte{}
	_ [unsafe.Offsetof(span{}.length)][unsafe.Sizeof(span{}.length)]byte   = [unsafe.Offsetof(C.niso_attachments{}.len)][unsafe.Sizeof(C.niso_attachments{}.len)]byte{}
)

// rawDomOptions is niso_dom_options, with numbers for its pointers.
type rawDomOptions struct {
	StructSize     uintptr
	Origin         span
	Userdata       C.uintptr_t
	Wake           C.uintptr_t
	KeepAlive      C.uintptr_t
	Deserialize    C.uintptr_t
	ReportError    C.uintptr_t
	AfterTask      C.uintptr_t
	NoCloseEvents  bool
	NoSpin         bool
	TakesMoved     bool
	Reserved       [1]uint8
	FlushTimeoutMs uint32
	QueueLimit     uint64
}

var (
	_ [unsafe.Sizeof(rawDomOptions{})]byte = [C.sizeof_niso_dom_options]byte{}

	_ [unsafe.Offsetof(rawDomOptions{}.StructSize)][unsafe.Sizeof(rawDomOptions{}.StructSize)]byte         = [unsafe.Offsetof(C.niso_dom_options{}.struct_size)][unsafe.Sizeof(C.niso_dom_options{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.Origin)][unsafe.Sizeof(rawDomOptions{}.Origin)]byte                 = [unsafe.Offsetof(C.niso_dom_options{}.origin)][unsafe.Sizeof(C.niso_dom_options{}.origin)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.Userdata)][unsafe.Sizeof(rawDomOptions{}.Userdata)]byte             = [unsafe.Offsetof(C.niso_dom_options{}.userdata)][unsafe.Sizeof(C.niso_dom_options{}.userdata)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.Wake)][unsafe.Sizeof(rawDomOptions{}.Wake)]byte                     = [unsafe.Offsetof(C.niso_dom_options{}.wake)][unsafe.Sizeof(C.niso_dom_options{}.wake)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.KeepAlive)][unsafe.Sizeof(rawDomOptions{}.KeepAlive)]byte           = [unsafe.Offsetof(C.niso_dom_options{}.keep_alive)][unsafe.Sizeof(C.niso_dom_options{}.keep_alive)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.Deserialize)][unsafe.Sizeof(rawDomOptions{}.Deserialize)]byte       = [unsafe.Offsetof(C.niso_dom_options{}.deserialize)][unsafe.Sizeof(C.niso_dom_options{}.deserialize)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.ReportError)][unsafe.Sizeof(rawDomOptions{}.ReportError)]byte       = [unsafe.Offsetof(C.niso_dom_options{}.report_error)][unsafe.Sizeof(C.niso_dom_options{}.report_error)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.AfterTask)][unsafe.Sizeof(rawDomOptions{}.AfterTask)]byte           = [unsafe.Offsetof(C.niso_dom_options{}.after_task)][unsafe.Sizeof(C.niso_dom_options{}.after_task)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.NoCloseEvents)][unsafe.Sizeof(rawDomOptions{}.NoCloseEvents)]byte   = [unsafe.Offsetof(C.niso_dom_options{}.no_close_events)][unsafe.Sizeof(C.niso_dom_options{}.no_close_events)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.NoSpin)][unsafe.Sizeof(rawDomOptions{}.NoSpin)]byte                 = [unsafe.Offsetof(C.niso_dom_options{}.no_spin)][unsafe.Sizeof(C.niso_dom_options{}.no_spin)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.TakesMoved)][unsafe.Sizeof(rawDomOptions{}.TakesMoved)]byte         = [unsafe.Offsetof(C.niso_dom_options{}.takes_moved)][unsafe.Sizeof(C.niso_dom_options{}.takes_moved)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.Reserved)][unsafe.Sizeof(rawDomOptions{}.Reserved)]byte             = [unsafe.Offsetof(C.niso_dom_options{}.reserved)][unsafe.Sizeof(C.niso_dom_options{}.reserved)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.FlushTimeoutMs)][unsafe.Sizeof(rawDomOptions{}.FlushTimeoutMs)]byte = [unsafe.Offsetof(C.niso_dom_options{}.flush_timeout_ms)][unsafe.Sizeof(C.niso_dom_options{}.flush_timeout_ms)]byte{}
	_ [unsafe.Offsetof(rawDomOptions{}.QueueLimit)][unsafe.Sizeof(rawDomOptions{}.QueueLimit)]byte         = [unsafe.Offsetof(C.niso_dom_options{}.queue_limit)][unsafe.Sizeof(C.niso_dom_options{}.queue_limit)]byte{}
)

var (
	_ [unsafe.Sizeof(span{})]byte = [C.sizeof_niso_values]byte{}

	_ [unsafe.Offsetof(span{}.address)][unsafe.Sizeof(span{}.address)]byte = [unsafe.Offsetof(C.niso_values{}.ptr)][unsafe.Sizeof(C.niso_values{}.ptr)]byte{}
	_ [unsafe.Offsetof(span{}.length)][unsafe.Sizeof(span{}.length)]byte   = [unsafe.Offsetof(C.niso_values{}.len)][unsafe.Sizeof(C.niso_values{}.len)]byte{}
)

var (
	_ [unsafe.Sizeof(span{})]byte = [C.sizeof_niso_segments]byte{}

	_ [unsafe.Offsetof(span{}.address)][unsafe.Sizeof(span{}.address)]byte = [unsafe.Offsetof(C.niso_segments{}.ptr)][unsafe.Sizeof(C.niso_segments{}.ptr)]byte{}
	_ [unsafe.Offsetof(span{}.length)][unsafe.Sizeof(span{}.length)]byte   = [unsafe.Offsetof(C.niso_segments{}.len)][unsafe.Sizeof(C.niso_segments{}.len)]byte{}
)

// rawAddEventListenerOptions is niso_add_event_listener_options, with numbers for its pointers.
type rawAddEventListenerOptions struct {
	StructSize uintptr
	Capture    bool
	Passive    bool
	Once       bool
}

var (
	_ [unsafe.Sizeof(rawAddEventListenerOptions{})]byte = [C.sizeof_niso_add_event_listener_options]byte{}

	_ [unsafe.Offsetof(rawAddEventListenerOptions{}.StructSize)][unsafe.Sizeof(rawAddEventListenerOptions{}.StructSize)]byte = [unsafe.Offsetof(C.niso_add_event_listener_options{}.struct_size)][unsafe.Sizeof(C.niso_add_event_listener_options{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawAddEventListenerOptions{}.Capture)][unsafe.Sizeof(rawAddEventListenerOptions{}.Capture)]byte       = [unsafe.Offsetof(C.niso_add_event_listener_options{}.capture)][unsafe.Sizeof(C.niso_add_event_listener_options{}.capture)]byte{}
	_ [unsafe.Offsetof(rawAddEventListenerOptions{}.Passive)][unsafe.Sizeof(rawAddEventListenerOptions{}.Passive)]byte       = [unsafe.Offsetof(C.niso_add_event_listener_options{}.passive)][unsafe.Sizeof(C.niso_add_event_listener_options{}.passive)]byte{}
	_ [unsafe.Offsetof(rawAddEventListenerOptions{}.Once)][unsafe.Sizeof(rawAddEventListenerOptions{}.Once)]byte             = [unsafe.Offsetof(C.niso_add_event_listener_options{}.once)][unsafe.Sizeof(C.niso_add_event_listener_options{}.once)]byte{}
)

// rawEventListenerOptions is niso_event_listener_options, with numbers for its pointers.
type rawEventListenerOptions struct {
	StructSize uintptr
	Capture    bool
}

var (
	_ [unsafe.Sizeof(rawEventListenerOptions{})]byte = [C.sizeof_niso_event_listener_options]byte{}

	_ [unsafe.Offsetof(rawEventListenerOptions{}.StructSize)][unsafe.Sizeof(rawEventListenerOptions{}.StructSize)]byte = [unsafe.Offsetof(C.niso_event_listener_options{}.struct_size)][unsafe.Sizeof(C.niso_event_listener_options{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawEventListenerOptions{}.Capture)][unsafe.Sizeof(rawEventListenerOptions{}.Capture)]byte       = [unsafe.Offsetof(C.niso_event_listener_options{}.capture)][unsafe.Sizeof(C.niso_event_listener_options{}.capture)]byte{}
)

// rawEventInit is niso_event_init, with numbers for its pointers.
type rawEventInit struct {
	StructSize uintptr
	Bubbles    bool
	Cancelable bool
	Composed   bool
}

var (
	_ [unsafe.Sizeof(rawEventInit{})]byte = [C.sizeof_niso_event_init]byte{}

	_ [unsafe.Offsetof(rawEventInit{}.StructSize)][unsafe.Sizeof(rawEventInit{}.StructSize)]byte = [unsafe.Offsetof(C.niso_event_init{}.struct_size)][unsafe.Sizeof(C.niso_event_init{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawEventInit{}.Bubbles)][unsafe.Sizeof(rawEventInit{}.Bubbles)]byte       = [unsafe.Offsetof(C.niso_event_init{}.bubbles)][unsafe.Sizeof(C.niso_event_init{}.bubbles)]byte{}
	_ [unsafe.Offsetof(rawEventInit{}.Cancelable)][unsafe.Sizeof(rawEventInit{}.Cancelable)]byte = [unsafe.Offsetof(C.niso_event_init{}.cancelable)][unsafe.Sizeof(C.niso_event_init{}.cancelable)]byte{}
	_ [unsafe.Offsetof(rawEventInit{}.Composed)][unsafe.Sizeof(rawEventInit{}.Composed)]byte     = [unsafe.Offsetof(C.niso_event_init{}.composed)][unsafe.Sizeof(C.niso_event_init{}.composed)]byte{}
)

// rawCustomEventInit is niso_custom_event_init, with numbers for its pointers.
type rawCustomEventInit struct {
	StructSize uintptr
	Bubbles    bool
	Cancelable bool
	Composed   bool
	Detail     span
}

var (
	_ [unsafe.Sizeof(rawCustomEventInit{})]byte = [C.sizeof_niso_custom_event_init]byte{}

	_ [unsafe.Offsetof(rawCustomEventInit{}.StructSize)][unsafe.Sizeof(rawCustomEventInit{}.StructSize)]byte = [unsafe.Offsetof(C.niso_custom_event_init{}.struct_size)][unsafe.Sizeof(C.niso_custom_event_init{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawCustomEventInit{}.Bubbles)][unsafe.Sizeof(rawCustomEventInit{}.Bubbles)]byte       = [unsafe.Offsetof(C.niso_custom_event_init{}.bubbles)][unsafe.Sizeof(C.niso_custom_event_init{}.bubbles)]byte{}
	_ [unsafe.Offsetof(rawCustomEventInit{}.Cancelable)][unsafe.Sizeof(rawCustomEventInit{}.Cancelable)]byte = [unsafe.Offsetof(C.niso_custom_event_init{}.cancelable)][unsafe.Sizeof(C.niso_custom_event_init{}.cancelable)]byte{}
	_ [unsafe.Offsetof(rawCustomEventInit{}.Composed)][unsafe.Sizeof(rawCustomEventInit{}.Composed)]byte     = [unsafe.Offsetof(C.niso_custom_event_init{}.composed)][unsafe.Sizeof(C.niso_custom_event_init{}.composed)]byte{}
	_ [unsafe.Offsetof(rawCustomEventInit{}.Detail)][unsafe.Sizeof(rawCustomEventInit{}.Detail)]byte         = [unsafe.Offsetof(C.niso_custom_event_init{}.detail)][unsafe.Sizeof(C.niso_custom_event_init{}.detail)]byte{}
)

// rawListenOptions is niso_listen_options, with numbers for its pointers.
type rawListenOptions struct {
	StructSize     uintptr
	AnyUser        bool
	MaxMessageSize uint32
	MaxConnections uint32
}

var (
	_ [unsafe.Sizeof(rawListenOptions{})]byte = [C.sizeof_niso_listen_options]byte{}

	_ [unsafe.Offsetof(rawListenOptions{}.StructSize)][unsafe.Sizeof(rawListenOptions{}.StructSize)]byte         = [unsafe.Offsetof(C.niso_listen_options{}.struct_size)][unsafe.Sizeof(C.niso_listen_options{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawListenOptions{}.AnyUser)][unsafe.Sizeof(rawListenOptions{}.AnyUser)]byte               = [unsafe.Offsetof(C.niso_listen_options{}.any_user)][unsafe.Sizeof(C.niso_listen_options{}.any_user)]byte{}
	_ [unsafe.Offsetof(rawListenOptions{}.MaxMessageSize)][unsafe.Sizeof(rawListenOptions{}.MaxMessageSize)]byte = [unsafe.Offsetof(C.niso_listen_options{}.max_message_size)][unsafe.Sizeof(C.niso_listen_options{}.max_message_size)]byte{}
	_ [unsafe.Offsetof(rawListenOptions{}.MaxConnections)][unsafe.Sizeof(rawListenOptions{}.MaxConnections)]byte = [unsafe.Offsetof(C.niso_listen_options{}.max_connections)][unsafe.Sizeof(C.niso_listen_options{}.max_connections)]byte{}
)

// rawMessageEventInit is niso_message_event_init, with numbers for its pointers.
type rawMessageEventInit struct {
	StructSize  uintptr
	Bubbles     bool
	Cancelable  bool
	Composed    bool
	Data        span
	Origin      span
	LastEventId span
	Source      uint64
	Ports       span
}

var (
	_ [unsafe.Sizeof(rawMessageEventInit{})]byte = [C.sizeof_niso_message_event_init]byte{}

	_ [unsafe.Offsetof(rawMessageEventInit{}.StructSize)][unsafe.Sizeof(rawMessageEventInit{}.StructSize)]byte   = [unsafe.Offsetof(C.niso_message_event_init{}.struct_size)][unsafe.Sizeof(C.niso_message_event_init{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.Bubbles)][unsafe.Sizeof(rawMessageEventInit{}.Bubbles)]byte         = [unsafe.Offsetof(C.niso_message_event_init{}.bubbles)][unsafe.Sizeof(C.niso_message_event_init{}.bubbles)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.Cancelable)][unsafe.Sizeof(rawMessageEventInit{}.Cancelable)]byte   = [unsafe.Offsetof(C.niso_message_event_init{}.cancelable)][unsafe.Sizeof(C.niso_message_event_init{}.cancelable)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.Composed)][unsafe.Sizeof(rawMessageEventInit{}.Composed)]byte       = [unsafe.Offsetof(C.niso_message_event_init{}.composed)][unsafe.Sizeof(C.niso_message_event_init{}.composed)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.Data)][unsafe.Sizeof(rawMessageEventInit{}.Data)]byte               = [unsafe.Offsetof(C.niso_message_event_init{}.data)][unsafe.Sizeof(C.niso_message_event_init{}.data)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.Origin)][unsafe.Sizeof(rawMessageEventInit{}.Origin)]byte           = [unsafe.Offsetof(C.niso_message_event_init{}.origin)][unsafe.Sizeof(C.niso_message_event_init{}.origin)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.LastEventId)][unsafe.Sizeof(rawMessageEventInit{}.LastEventId)]byte = [unsafe.Offsetof(C.niso_message_event_init{}.last_event_id)][unsafe.Sizeof(C.niso_message_event_init{}.last_event_id)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.Source)][unsafe.Sizeof(rawMessageEventInit{}.Source)]byte           = [unsafe.Offsetof(C.niso_message_event_init{}.source)][unsafe.Sizeof(C.niso_message_event_init{}.source)]byte{}
	_ [unsafe.Offsetof(rawMessageEventInit{}.Ports)][unsafe.Sizeof(rawMessageEventInit{}.Ports)]byte             = [unsafe.Offsetof(C.niso_message_event_init{}.ports)][unsafe.Sizeof(C.niso_message_event_init{}.ports)]byte{}
)

// rawErrorEventInit is niso_error_event_init, with numbers for its pointers.
type rawErrorEventInit struct {
	StructSize uintptr
	Bubbles    bool
	Cancelable bool
	Composed   bool
	Message    span
	Filename   span
	Lineno     uint32
	Colno      uint32
	Error      span
}

var (
	_ [unsafe.Sizeof(rawErrorEventInit{})]byte = [C.sizeof_niso_error_event_init]byte{}

	_ [unsafe.Offsetof(rawErrorEventInit{}.StructSize)][unsafe.Sizeof(rawErrorEventInit{}.StructSize)]byte = [unsafe.Offsetof(C.niso_error_event_init{}.struct_size)][unsafe.Sizeof(C.niso_error_event_init{}.struct_size)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Bubbles)][unsafe.Sizeof(rawErrorEventInit{}.Bubbles)]byte       = [unsafe.Offsetof(C.niso_error_event_init{}.bubbles)][unsafe.Sizeof(C.niso_error_event_init{}.bubbles)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Cancelable)][unsafe.Sizeof(rawErrorEventInit{}.Cancelable)]byte = [unsafe.Offsetof(C.niso_error_event_init{}.cancelable)][unsafe.Sizeof(C.niso_error_event_init{}.cancelable)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Composed)][unsafe.Sizeof(rawErrorEventInit{}.Composed)]byte     = [unsafe.Offsetof(C.niso_error_event_init{}.composed)][unsafe.Sizeof(C.niso_error_event_init{}.composed)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Message)][unsafe.Sizeof(rawErrorEventInit{}.Message)]byte       = [unsafe.Offsetof(C.niso_error_event_init{}.message)][unsafe.Sizeof(C.niso_error_event_init{}.message)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Filename)][unsafe.Sizeof(rawErrorEventInit{}.Filename)]byte     = [unsafe.Offsetof(C.niso_error_event_init{}.filename)][unsafe.Sizeof(C.niso_error_event_init{}.filename)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Lineno)][unsafe.Sizeof(rawErrorEventInit{}.Lineno)]byte         = [unsafe.Offsetof(C.niso_error_event_init{}.lineno)][unsafe.Sizeof(C.niso_error_event_init{}.lineno)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Colno)][unsafe.Sizeof(rawErrorEventInit{}.Colno)]byte           = [unsafe.Offsetof(C.niso_error_event_init{}.colno)][unsafe.Sizeof(C.niso_error_event_init{}.colno)]byte{}
	_ [unsafe.Offsetof(rawErrorEventInit{}.Error)][unsafe.Sizeof(rawErrorEventInit{}.Error)]byte           = [unsafe.Offsetof(C.niso_error_event_init{}.error)][unsafe.Sizeof(C.niso_error_event_init{}.error)]byte{}
)
