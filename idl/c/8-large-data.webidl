// Memory and descriptors that travel with messages, and bytes that outlive theirs.

/// The kinds of attachment. Each but the first is a hold on something whose holders niso counts.
[NisoEnum]
namespace AttachmentKinds {
  /// The host's own userdata. It cannot leave its process.
  const unsigned long ATTACHMENT_HOST = 0;
  /// Memory that every thread and process which holds it sees.
  const unsigned long ATTACHMENT_SHARED_BUFFER = 1;
  /// An open file, socket or the like.
  const unsigned long ATTACHMENT_DESCRIPTOR = 2;
  /// Bytes from niso_dom_keep. They cannot leave their process as an attachment, but can own a message that is handed over.
  const unsigned long ATTACHMENT_KEPT = 3;
  /// A part of a message that is not copied; see niso_moved_new.
  const unsigned long ATTACHMENT_MOVED = 4;
};

/// What an attachment holds. It is valid for as long as the attachment is.
dictionary AttachmentInfo {
  /// A NISO_ATTACHMENT_ kind.
  unsigned long kind;
  /// The descriptor, or that of a shared buffer's memory, or else -1. It is lent: duplicate it to own one.
  long fd;
  /// The memory of a shared buffer or of kept or moved bytes, to read and write. It is never NULL.
  [NisoPointer] octet ptr;
  Size len;
  /// These two are those of niso_moved_new. The owner is lent.
  Size offset;
  Attachment owner;
};

/// These make and count holds. A send takes over the hold of each attachment, so retain one to go on using it. An event only lends
/// its attachments, so retain one to keep it. Two holds on one thing have the same userdata. All but niso_dom_keep are safe from any thread.
namespace Holds {
  /// The most bytes in a shared buffer: 256 GiB.
  [NisoGo="core.MaxSharedBufferSize"] const Size MAX_SHARED_BUFFER_SIZE = 274877906944;

  /// Yields a hold on zeroed memory that starts on a page. It is freed when no thread, process or message holds it.
  /// @throws QuotaExceededError The size is above the limit, or the process is out of descriptors or address space.
  /// @throws NotAllowedError The system denies memfd_create, or where there is none a temporary file.
  [NisoForward] Status sharedBufferNew(Size size, [NisoOut] Attachment out);

  /// Yields a hold on a duplicate of fd, which stays the caller's. The duplicate is closed with its last holder.
  /// On Windows fd is a handle, and not a descriptor of the C library.
  /// @throws TypeError The descriptor is not open.
  /// @throws QuotaExceededError The process is out of descriptors.
  [NisoForward] Status descriptorNew(long fd, [NisoOut] Attachment out);

  /// Yields a hold on bytes of an event's data, or with an event of 0, of the dom's latest batch. The holder may read and
  /// change them for as long as it likes, at the address that niso_attachment_describe gives. That is where they were, unless
  /// they were broadcast or handed over, or are of no message: those are copied, to an address that is aligned to 8.
  /// @throws QuotaExceededError The process is too near its limit on memory for a copy.
  [NisoForward] Status domKeep(Dom dom, Handle event, [NisoIn] octet bytes, Size len, [NisoOut] Attachment out);

  /// Yields a hold on bytes that, as an attachment, are a part of the message: they belong at that offset in the bytes that the send is
  /// given. Such attachments have to be in the order of their offsets, and cannot be broadcast. They are not copied, and count towards no
  /// limit. A dom with takes_moved gets them to read and change, so send them only once, and use them no more. For any other dom or
  /// process they are copied into the message, which is a messageerror if that makes it larger than NISO_MAX_MESSAGE_SIZE.
  /// Unless this fails, it takes over the owner, and drops that after the last holder, on any thread.
  [NisoForward] Status movedNew([NisoIn] octet bytes, Size len, Size offset, [NisoIn] Attachment owner, [NisoOut] Attachment out);

  /// Says what an attachment holds.
  /// @throws TypeError Its last holder has dropped it.
  [NisoForward] Status attachmentDescribe([NisoIn] Attachment attachment, [NisoOut] AttachmentInfo out);

  /// Adds a hold, for which a copy of the struct then stands.
  /// @throws TypeError The attachment is the host's own, or its last holder has dropped it.
  [NisoForward] Status attachmentRetain([NisoIn] Attachment attachment);

  /// Calls an attachment's drop, which ends a hold, and empties the struct. It accepts NULL.
  undefined attachmentDrop([NisoPointer] Attachment attachment);
};
