// The types in which the arguments and results of every interface cross the ABI.

/// One global scope and its task queue. The pointer is never reused for another dom.
interface Dom {};

/// An object of one dom; 0 is null. It is below 2^53, so a double can hold it.
typedef unsigned long long Handle;

/// A list of handles. An empty one that niso makes has a NULL ptr.
dictionary Handles {
  [NisoPointer] Handle ptr;
  Size len;
};

/// A buffer. One that niso makes never has a NULL ptr, even if it is empty.
dictionary Bytes {
  [NisoIn] octet ptr;
  Size len;
};

/// UTF-8 text. One that niso makes has a ptr even if it is empty, and ends in a NUL, which len does not count.
dictionary String {
  DOMString ptr;
  Size len;
};

/// Says that niso is done with some userdata. It may release handles.
callback Drop = undefined (Address userdata);

/// Something that travels with a message by reference: the host's own, for which drop may be NULL, or a hold on one of niso's.
dictionary Attachment {
  Address userdata;
  Drop drop;
};

/// A list of attachments. An empty one that niso makes has a NULL ptr.
dictionary Attachments {
  [NisoPointer] Attachment ptr;
  Size len;
};

namespace Lengths {
  /// As the length of a string: it ends at its first NUL.
  const Size AUTO_LENGTH = 0xFFFFFFFFFFFFFFFF;
};

/// Each of these frees what niso wrote to an out parameter, and empties it. Each accepts NULL.
namespace Freeing {
  /// Frees the list, and does not release its handles.
  undefined handlesFree([NisoPointer] Handles list);

  /// Frees the list, and does not drop its attachments.
  undefined attachmentsFree([NisoPointer] Attachments list);

  /// Frees the text.
  undefined stringFree([NisoPointer] String string);

  /// Frees the bytes. Those that are only lent must not be freed.
  undefined bytesFree([NisoPointer] Bytes bytes);
};
