#include <quakemap/core/detail/utf8.hpp>
#include <quakemap/core/report.hpp>

#include <fmt/compile.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace quakemap {
namespace {

/// The cells that printable text takes, counting one for each character.
std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), [](char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U;
  }));
}

std::string painted(std::string_view text, std::string_view style, const ReportOptions& options) {
  return options.color ? fmt::format(FMT_COMPILE("\x1b[{}m{}\x1b[0m"), style, text)
                       : std::string(text);
}

} // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, size] = detail::decode_utf8(text);
    const auto number = static_cast<std::uint32_t>(code);
    if (size != 0 && !detail::steers_a_terminal(code)) {
      result += text.substr(0, size);
    } else if (code == '\n') {
      result += "\\n";
    } else if (size <= 1) {
      fmt::format_to(std::back_inserter(result), FMT_COMPILE("\\x{:02x}"), number);
    } else {
      fmt::format_to(std::back_inserter(result), FMT_COMPILE("\\u{:04x}"), number);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

std::string json_string(std::string_view text) {
  const std::string valid = detail::to_utf8(text);
  std::string quoted = "\"";
  for (std::string_view rest = valid; !rest.empty();) {
    const auto [code, size] = detail::decode_utf8(rest);
    if (code == '"' || code == '\\') quoted += '\\';
    if (detail::steers_a_terminal(code)) {
      quoted += fmt::format(FMT_COMPILE("\\u{:04x}"), static_cast<std::uint32_t>(code));
    } else {
      quoted += rest.substr(0, size);
    }
    rest.remove_prefix(size);
  }
  return quoted + '"';
}

std::string format_diagnostic(const Diagnostic& diagnostic, std::string_view file,
                              const ReportOptions& options) {
  const Location location = diagnostic.location;
  std::string place = printable(diagnostic.file.empty() ? file : diagnostic.file);
  if (location.line != 0)
    place += fmt::format(FMT_COMPILE(":{}:{}"), location.line, location.column);
  const std::string_view style = diagnostic.severity == Severity::error ? "1;31" : "1;35";
  std::string result = fmt::format(
      FMT_COMPILE("{} {} {} [{}]\n"), painted(place + ':', "1", options),
      painted(fmt::format(FMT_COMPILE("{}:"), to_string(diagnostic.severity)), style, options),
      printable(diagnostic.message), to_string(diagnostic.code));
  if (diagnostic.excerpt.empty()) return result;

  std::string excerpt = diagnostic.excerpt;
  std::replace(excerpt.begin(), excerpt.end(), '\t', ' ');
  const std::size_t indent = width_of(printable(excerpt.substr(0, diagnostic.excerpt_offset)));
  return result + fmt::format(FMT_COMPILE("  {}\n  {}{}\n"), printable(excerpt),
                              std::string(indent, ' '), painted("^", "1;32", options));
}

std::string format_diagnostics(std::span<const Diagnostic> diagnostics, std::string_view file,
                               const ReportOptions& options) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics)
    text += format_diagnostic(diagnostic, file, options);
  return text;
}

} // namespace quakemap
