// Many messages of a port in one call.

namespace Batches {
  /// Sends each message in turn as niso_message_port_send would, with no ports, at a fraction of the cost. If it
  /// fails, none is sent.
  [NisoForward] Status messagePortSendBatch(Dom dom, Handle self, [NisoIn] Bytes messages, Size messagesLen);

  /// Takes up to messages_len of the port's oldest messages without firing them, and yields their number. It stops
  /// short of one that has ports or attachments, and at NISO_MAX_RECEIVE_BATCH. The bytes are lent until the dom next
  /// runs or receives. If there are none and the port is started, it first waits as niso_dom_run does, until the dom has
  /// any task. So after a result of 0, run the dom: that fires whatever is next, such as close, or a message that has
  /// arrived since. Give the port a message handler for those. With a timeout other than 0, it fails as niso_dom_run does.
  [NisoForward=UnlessWaking]
  Status messagePortReceiveBatch(Dom dom, Handle self, long timeoutMs, [NisoOut] Bytes messages, Size messagesLen, [NisoOut] Size out);
};
