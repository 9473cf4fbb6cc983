// What a dom holds, and which library is loaded.
#pragma once

#include "codec.hpp"

namespace niso {

// The release of the library that is loaded, which may be later than NISO_VERSION.
inline std::string_view version() noexcept { return niso_version(); }

inline std::string DomRef::report_json() const {
  niso_string json{};
  detail::Call().finish(niso_dom_report(dom_, &json));
  return detail::consume(json, niso_string_free, [&] { return std::string(json.ptr, json.len); });
}

inline Value DomRef::report() const { return from_json(report_json()); }

}  // namespace niso
