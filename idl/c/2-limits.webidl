// The numbers that the library and its bindings must agree on. docs/limits.md says what happens past each limit.

namespace Limits {
  /// The most bytes in a message, or in any string or bytes that a dom is given: 1 GiB.
  [NisoGo="core.MaxMessageSize"] const Size MAX_MESSAGE_SIZE = 1073741824;

  /// The most ports in a transfer list, and the most attachments of a message: 2^20 of each.
  [NisoGo="core.MaxTransfer"] const Size MAX_TRANSFER_LENGTH = 1048576;

  /// The most elements in any list that a dom is given: 2^25. A longer list is not read at all.
  const Size MAX_LIST_LENGTH = 33554432;

  /// The most messages that one call of niso_message_port_receive_batch takes.
  const Size MAX_RECEIVE_BATCH = 4096;

  /// How many containers may enclose a structured value.
  [NisoGo="clone.MaxDepth"] const Size MAX_VALUE_DEPTH = 10000;

  /// The most bytes in a serialized value: one less than 2 GiB. That is more than a message can carry.
  [NisoGo="clone.MaxSize"] const Size MAX_VALUE_SIZE = 2147483647;

  /// How many bytes a dom lets wait for one receiver, unless its options say otherwise: 1 GiB.
  [NisoGo="core.DefaultQueueLimit"] const unsigned long long DEFAULT_QUEUE_LIMIT = 1073741824;

  /// How many bytes a waiting message counts for beyond its own, so that empty messages add up too.
  [NisoGo="core.MessageOverhead"] const unsigned long long MESSAGE_OVERHEAD = 8;

  /// How many milliseconds a flush waits for other processes, unless it is told otherwise.
  [NisoGo="core.DefaultFlushTimeout"] const long DEFAULT_FLUSH_TIMEOUT_MS = 5000;
};
