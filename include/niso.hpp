// niso for C++17. It is header-only over niso.h: link with -lniso. docs/cpp.md is the guide.
//
//   niso/object.hpp       Dom, and Object, the move-only base of every class
//   niso/classes.gen.hpp  MessagePort, MessageChannel, BroadcastChannel, the events and the rest
//   niso/value.hpp        Value
//   niso/conversions.hpp  the vectors, maps, optionals and times that a Value converts to and from
//   niso/printing.hpp     operator<< for a Value
//   niso/attachments.hpp  SharedBuffer and Descriptor
//   niso/elements.hpp     Elements and NDArray
//   niso/extensions.hpp   post_message, on_value, batches, send_owned and run_until_drained
//   niso/codec.hpp        serialize, deserialize, from_json and to_json
//   niso/process.hpp      listen, connect, spawn and parent_port
//   niso/inspecting.hpp   version, and a dom's report
#pragma once

#include "niso/backpressure.hpp"
#include "niso/batches.hpp"
#include "niso/inspecting.hpp"
#include "niso/posting.hpp"
#include "niso/printing.hpp"
#include "niso/process.hpp"
