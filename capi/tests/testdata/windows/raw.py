"""Sends a message through the wheel that is unpacked in the folder that it is given."""

import ctypes
import importlib
import sys

sys.path.insert(0, sys.argv[1])
niso = importlib.import_module("niso")

library, dom, data = niso.raw.load(), ctypes.c_void_p(), niso.raw.base.niso_bytes()
channel, near, far, event = (niso.raw.base.niso_handle() for _ in range(4))
library.niso_dom_new(None, dom)
library.niso_message_channel_new(dom, channel)
library.niso_message_channel_get_port1(dom, channel, near)
library.niso_message_channel_get_port2(dom, channel, far)
library.niso_message_port_send(dom, near, b"hello", 5, None, 0)
library.niso_message_port_receive(dom, far, event)
library.niso_message_event_get_data(dom, event, data)
print(ctypes.string_at(data.ptr, data.len))
library.niso_dom_free(dom)

try:
    niso.MessageChannel()
except niso.Error as error:
    print(type(error).__name__)
