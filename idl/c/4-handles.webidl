// What can be done with a handle, whatever its interface.

namespace References {
  /// Adds a reference to a handle, which the caller must release.
  /// @throws TypeError The handle is not valid.
  [NisoForward] Status retain(Dom dom, Handle self);

  /// Gives up a reference. It is safe from any thread. What it frees is freed at once on the thread that
  /// used the dom last; from any other thread, that becomes a task of the dom.
  /// @throws TypeError The handle is not valid, or is only borrowed.
  [NisoForward] Status release(Dom dom, Handle self);

  /// Yields the name of the object's most derived interface, such as "MessagePort". The string is static.
  /// @throws TypeError The handle is not valid.
  [NisoForward] Status interfaceName(Dom dom, Handle self, [NisoOut] DOMString out);
};
