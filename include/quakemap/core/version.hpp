#pragma once

#include <string_view>

namespace quakemap {

/// The library's version, as major.minor.patch.
inline constexpr std::string_view version = "0.2.0";

} // namespace quakemap
