#include <quakemap/write/numbers.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace quakemap::detail {

void append_number(std::string& out, double value) {
  if (std::fabs(value) < 1e15 && value == static_cast<double>(static_cast<std::int64_t>(value))) {
    const fmt::format_int whole(static_cast<std::int64_t>(value));
    out.append(whole.data(), whole.size());
    return;
  }
  std::array<char, 32> buffer{};
  const char* end = fmt::format_to(buffer.data(), FMT_COMPILE("{}"), value);
  std::string_view text(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  const std::size_t e = text.find('e');
  int exponent = 0;
  if (e != std::string_view::npos) std::from_chars(text.data() + e + 2, end, exponent);

  // id's compilers read some fields with atoi(), to which 1e-05 is 1. They also cap a token's
  // length, so only magnitudes that no map needs keep their exponent.
  constexpr int most_zeros = 40;
  if (exponent == 0 || exponent > most_zeros) {
    out += text;
    return;
  }
  const bool small = text[e + 1] == '-';
  text = text.substr(0, e);
  if (value < 0) out += '-';
  if (small) out.append("0.").append(static_cast<std::size_t>(exponent - 1), '0');
  int digits = 0;
  for (const char c : text) {
    if (c == '-' || c == '.') continue;
    out += c;
    ++digits;
  }
  if (!small && exponent >= digits)
    out.append(static_cast<std::size_t>(exponent + 1 - digits), '0');
}

} // namespace quakemap::detail
