#include <quakemap/write/numbers.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace quakemap::detail {
namespace {

/// id's compilers read some fields with atoi(), to which 1e-05 is 1. They also cap a token's
/// length, so only magnitudes that no map needs keep their exponent.
constexpr int most_zeros = 40;
constexpr std::ptrdiff_t longest_number = most_zeros + 24;

/// Rewrites the number between `first` and `last` without its exponent, and returns its new end.
char* without_exponent(char* first, char* last) {
  if (*first == '-') ++first;
  char* e = std::find(first, last, 'e');
  int exponent = 0;
  if (e != last) std::from_chars(e + 2, last, exponent);
  if (exponent == 0 || exponent > most_zeros) return last;
  const bool small = e[1] == '-';
  char* end = std::remove(first, e, '.');
  if (!small) return std::fill_n(end, exponent + 1 - (end - first), '0');
  const int lead = exponent + 1;
  std::copy_backward(first, end, end + lead);
  std::fill_n(first, lead, '0');
  first[1] = '.';
  return end + lead;
}

char* write_number(char* out, double value) {
  const double size = std::fabs(value);
  if (size < 1e15 && value == static_cast<double>(static_cast<std::int64_t>(value))) {
    return fmt::format_to(out, FMT_COMPILE("{}"), static_cast<std::int64_t>(value));
  }
  char* end = fmt::format_to(out, FMT_COMPILE("{}"), value);
  return size > 0.001 && size < 1e15 ? end : without_exponent(out, end);
}

} // namespace

void append_number(std::string& out, double value) { append_numbers(out, {&value, 1}); }

void append_numbers(std::string& out, std::span<const double> values) {
  std::array<char, 4 * longest_number> buffer;
  char* end = buffer.data();
  for (const double& value : values) {
    if (end - buffer.data() >= 3 * longest_number) {
      out.append(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
      end = buffer.data();
    }
    if (&value != values.data()) *end++ = ' ';
    end = write_number(end, value);
  }
  out.append(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
}

} // namespace quakemap::detail
