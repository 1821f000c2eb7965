#pragma once

// What every test file includes: Catch2 and common helpers.

#include "support/catch.hpp"
#include "support/files.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/core/vector.hpp>

#include <cmath>
#include <cstdio>
#include <ostream>
#include <span>
#include <string>

/// Ends a test that needs the real maps, so that it shows as skipped, if they are absent.
#define NEEDS_REFERENCE_FILES()                                                                    \
  if (!quakemap::test::has_reference_files()) {                                                    \
    std::puts("SKIPPED because the folder of real maps is absent");                                \
    return;                                                                                        \
  }

namespace quakemap {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << v.x << ' ' << v.y; }

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
  return out << v.x << ' ' << v.y << ' ' << v.z;
}

inline std::ostream& operator<<(std::ostream& out, Code code) { return out << to_string(code); }

namespace test {

/// What an oracle gives when all is well. Comparing with it shows the text of a fault.
inline constexpr std::string_view no_fault{};

inline bool near(double a, double b, double within) { return std::fabs(a - b) <= within; }

inline bool near(Vec2 a, Vec2 b, double within) {
  return near(a.x, b.x, within) && near(a.y, b.y, within);
}

inline bool near(Vec3 a, Vec3 b, double within) { return length(a - b) <= within; }

/// "code@line" for each diagnostic, with spaces between.
inline std::string summary(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!text.empty()) text += ' ';
    text +=
        std::string(to_string(diagnostic.code)) + '@' + std::to_string(diagnostic.location.line);
  }
  return text;
}

/// The value of a result that must have one.
template <class T> T must(Result<T> result) {
  INFO(format_diagnostics(result.diagnostics(), "input"));
  REQUIRE(static_cast<bool>(result));
  return *std::move(result);
}

} // namespace test
} // namespace quakemap
