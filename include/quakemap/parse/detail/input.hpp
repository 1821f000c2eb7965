#pragma once

// From a file's bytes to text that the grammar can read, or a refusal that says what the file is.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/limits.hpp>
#include <quakemap/parse/detail/cursor.hpp>
#include <quakemap/parse/detail/encoding.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace quakemap::detail {

inline const char* binary_format(std::string_view bytes) {
  using namespace std::string_view_literals;
  for (const std::string_view magic :
       {"\x1C\0\0\0"sv, "\x1D\0\0\0"sv, "\x1E\0\0\0"sv, "BSP2"sv, "2PSB"sv, "IBSP"sv, "VBSP"sv,
        "RBSP"sv, "FBSP"sv, "QBSP"sv, "rBSP"sv, "mapProcFile"sv}) {
    if (bytes.starts_with(magic)) return "a compiled BSP level; open the .map that it came from";
  }
  // RMF starts with its version as a float, whose top byte is '?' or '@'.
  const std::string_view tag = bytes.size() >= 7 ? bytes.substr(3, 4) : "";
  if (tag == "?RMF" || tag == "@RMF") return "a Hammer RMF file; export it as .map";
  if (bytes.starts_with("JHMF")) return "a J.A.C.K. JMF file; export it as .map";
  if (bytes.starts_with("WAD2") || bytes.starts_with("WAD3")) return "a WAD texture archive";
  if (bytes.starts_with("PACK") || bytes.starts_with("PK\3\4") || bytes.starts_with("\x1F\x8B")) {
    return "an archive; unpack the .map first";
  }
  return nullptr;
}

inline const char* text_format(std::string_view text) {
  const std::string_view start = text.substr(0, 4096);
  const Cursor first = Cursor(start).ahead(start.starts_with(utf8_mark) ? utf8_mark.size() : 0);
  const std::string_view word = first.word();
  const char* const json = "JSON, perhaps a JavaScript source map";
  if (first.peek() == '{') {
    const Cursor key = first.ahead(1);
    const std::size_t close = key.rest().find('"', 1);
    const bool colon = close != std::string_view::npos && key.ahead(close + 1).peek() == ':';
    return key.peek() == '"' && colon ? json : nullptr;
  }
  if (first.peek() == '"' || word == "Version" || word == "iwmap") return nullptr;
  if (first.rest().starts_with(")]}'")) return json;
  for (const std::string_view block : {"versioninfo", "visgroups", "viewsettings", "world"}) {
    if (word == block && first.ahead(word.size()).peek() == '{') {
      return "a Hammer VMF file; export it as .map";
    }
  }
  for (const std::string_view phrase :
       {"Archive member included", "Memory Configuration", "Linker script and memory map",
        "Discarded input sections", "Allocating common symbols", "Merging program properties",
        "As-needed library included", "Preferred load address is",
        "# Object files:", "Align Out     In      Symbol", "Publics by Value"}) {
    if (start.find(phrase) != std::string_view::npos) return "a linker map";
  }
  return word.starts_with('<') ? "XML or HTML" : nullptr;
}

inline const char* encoding_problem(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return "this file is UTF-32; save it as UTF-8";
  }
  if (encoding_of(bytes) != Encoding::bytes) {
    const bool whole = bytes.size() % 2 == 0 || bytes.back() == '\0' || bytes.back() == '\x1A';
    return whole ? nullptr : "this UTF-16 file is cut off in the middle of a character";
  }
  if (bytes.size() < 4) return nullptr;
  const auto nul = [bytes](std::size_t i) { return bytes[i] == '\0'; };
  const bool alternating = nul(0) == nul(2) && nul(1) == nul(3) && nul(0) != nul(1);
  return alternating ? "this file seems to be UTF-16 without a byte-order mark; save it as UTF-8"
                     : nullptr;
}

struct Input {
  std::string_view text; ///< The bytes themselves, or `converted`.
  Encoding encoding = Encoding::bytes;
  std::unique_ptr<const std::string> converted;
  std::optional<Diagnostic> refusal;
};

inline Input open_input(std::string_view bytes, const Limits& limits) {
  Input input{bytes, encoding_of(bytes), nullptr, std::nullopt};
  const auto refuse = [&input](Diagnostic error) {
    error.location = {1, 1, 0};
    input.refusal = std::move(error);
    input.text = {};
    return std::move(input);
  };
  const auto not_a_map = [](const char* format) {
    return make_error(Code::not_a_map, std::string("this is not a Quake map but ") + format);
  };
  if (bytes.size() > file_size_limit(limits)) return refuse(file_too_large(limits));
  if (const char* format = binary_format(bytes)) return refuse(not_a_map(format));
  if (const char* problem = encoding_problem(bytes)) {
    return refuse(make_error(Code::bad_encoding, problem));
  }
  if (input.encoding != Encoding::bytes) {
    input.converted = std::make_unique<const std::string>(utf16_to_utf8(bytes, input.encoding));
    input.text = *input.converted;
  }
  if (const char* format = text_format(input.text)) return refuse(not_a_map(format));
  return input;
}

} // namespace quakemap::detail
