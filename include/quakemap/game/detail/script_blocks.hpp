#pragma once

// Splits a shader or material script into tokens, and groups the tokens into named blocks.

#include <quakemap/game/detail/game_text.hpp>
#include <quakemap/game/materials.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

struct ScriptToken {
  std::string_view text;
  bool starts_line = false;
  bool quoted = false;

  [[nodiscard]] bool is(char mark) const { return !quoted && text.size() == 1 && text[0] == mark; }
  [[nodiscard]] bool is_brace() const { return is('{') || is('}'); }
};

/// A game's script, and where its problems go.
struct Script {
  const GameText& text;
  ScriptKind kind;
  DiagnosticList& diagnostics;
  /// The severity of a damaged shader. If it is only a warning, lesser faults are not reported.
  Severity severity;

  [[nodiscard]] std::size_t offset_of(std::string_view piece) const {
    return static_cast<std::size_t>(piece.data() - text.text().data());
  }

  void report(std::string_view piece, Diagnostic problem) const {
    if (problem.severity == Severity::warning && severity == Severity::warning) return;
    if (problem.severity == Severity::error) problem.severity = severity;
    diagnostics.add(text.at(offset_of(piece), std::move(problem)));
  }
};

/// Quake III splits at white space alone. Scripts also have braces touching a word, but a brace
/// inside a word is part of it, as in `textures/{fence`.
inline std::size_t script_word_size(std::string_view rest, ScriptKind kind) {
  const auto is_mark = [kind](char c) {
    return kind == ScriptKind::mtr && (c == '(' || c == ')' || c == ',' || c == '{' || c == '}');
  };
  if (rest[0] == '{' || rest[0] == '}' || is_mark(rest[0])) return 1;
  std::size_t size = 1;
  while (size < rest.size() && !is_blank(rest[size]) && !is_mark(rest[size])) ++size;
  while (rest[size - 1] == '{' || rest[size - 1] == '}') --size;
  return size;
}

inline std::vector<ScriptToken> script_tokens(const Script& script) {
  std::vector<ScriptToken> tokens;
  bool starts_line = true;
  for (std::string_view rest = script.text.text(); !rest.empty();) {
    std::size_t size = 1;
    if (is_blank(rest[0])) {
      starts_line |= is_line_end(rest[0]);
    } else if (rest.starts_with("//")) {
      while (size < rest.size() && !is_line_end(rest[size])) ++size;
    } else if (rest.starts_with("/*")) {
      size = rest.find("*/", 2);
      if (size == std::string_view::npos) {
        script.report(rest,
                      make_error(Code::unclosed_comment,
                                 "this comment is never closed, so nothing after it is read"));
        break;
      }
      size += 2;
      starts_line |= rest.substr(0, size).find_first_of("\r\n") != std::string_view::npos;
    } else if (rest[0] == '"') {
      while (size < rest.size() && rest[size] != '"' && !is_line_end(rest[size])) ++size;
      tokens.push_back({rest.substr(1, size - 1), std::exchange(starts_line, false), true});
      size += std::size_t{size < rest.size() && rest[size] == '"'};
    } else {
      size = script_word_size(rest, script.kind);
      tokens.push_back({rest.substr(0, size), std::exchange(starts_line, false)});
    }
    rest.remove_prefix(size);
  }
  return tokens;
}

struct ScriptBlock {
  std::string_view name;
  /// The tokens between the braces. Inner braces are balanced, and one level deep.
  std::span<const ScriptToken> body;
};

/// Returns a script's shaders one by one. After a syntax error it resumes at the next likely
/// shader.
class BlockReader {
public:
  explicit BlockReader(const Script& script) : script_(script), tokens_(script_tokens(script)) {}

  /// The block points into this reader.
  std::optional<ScriptBlock> next() {
    while (at_ < tokens_.size() && !script_.diagnostics.stopped()) {
      if (std::optional<ScriptBlock> block = read_declaration()) return block;
    }
    return std::nullopt;
  }

private:
  [[nodiscard]] bool is(std::size_t index, char mark) const {
    return index < tokens_.size() && tokens_[index].is(mark);
  }

  [[nodiscard]] bool is_word(std::size_t index) const {
    return index < tokens_.size() && !tokens_[index].is_brace();
  }

  /// Doom 3 may put a type before the name, and some engines took its tables into their shaders.
  [[nodiscard]] bool has_type(std::size_t index) const {
    const std::string_view types =
        script_.kind == ScriptKind::mtr ? "material table skin particle guide sound fx " : "table ";
    return is_word(index + 1) && is_among(tokens_[index].text, types);
  }

  [[nodiscard]] std::uint32_t column_of(std::size_t index) const {
    return script_.text.locate(script_.offset_of(tokens_[index].text)).column;
  }

  std::optional<ScriptBlock> read_declaration() {
    const std::size_t first = at_;
    const std::size_t name = first + std::size_t{is_word(first) && has_type(first)};
    const std::string_view type = name == first ? "material" : tokens_[first].text;
    if (!is_word(name)) {
      fail(name, Code::stray_brace, "this brace is in no shader; the one before may lack a '{'");
      return skip_to_header(name + 1, true);
    }
    if (equal_ignoring_case(type, "guide")) return read_guided(name);
    if (!is(name + 1, '{')) {
      fail(name, Code::missing_brace, quote(tokens_[name].text) + " is not followed by a '{'");
      return skip_to_header(name + 1, is_word(name + 1) && column_of(name + 1) > 1);
    }
    const bool is_material = equal_ignoring_case(type, "material");
    std::size_t depth = 1;
    for (at_ = name + 2; at_ < tokens_.size() && depth > 0; ++at_) {
      if (is(at_, '}')) --depth;
      if (is(at_, '{') && ++depth > 2) break;
    }
    if (depth == 0) {
      if (!is_material) return std::nullopt;
      return ScriptBlock{tokens_[name].text, std::span(tokens_).subspan(name + 2, at_ - name - 3)};
    }
    const std::size_t too_deep = at_;
    skip_to_header(name + 2, name + 2 < tokens_.size() && column_of(name + 2) > 1);
    const std::string which = quote(tokens_[name].text);
    if (std::min(at_, too_deep) < tokens_.size()) {
      fail(std::min(at_, too_deep), Code::missing_brace,
           "a '}' is missing before this, so " + which + " is left out");
    } else {
      fail(name, Code::unexpected_end, "the file ends within " + which + ", which is left out");
    }
    return std::nullopt;
  }

  /// Quake 4's `guide name template(arguments)`. Templates are not expanded, so it has no body.
  ScriptBlock read_guided(std::size_t name) {
    at_ = name + 1;
    while (is_word(at_) && !is(at_ - 1, ')')) ++at_;
    return {tokens_[name].text, {}};
  }

  /// Skips to the next shader's name: a word before a brace that has a slash or, if the text is
  /// `indented`, is not indented itself. Keywords before a stage's brace do neither.
  std::nullopt_t skip_to_header(std::size_t from, bool indented) {
    for (at_ = from; at_ < tokens_.size(); ++at_) {
      if (!tokens_[at_].starts_line || !is_word(at_)) continue;
      if (has_type(at_) && is(at_ + 2, '{')) break;
      if (is(at_ + 1, '{') && (tokens_[at_].text.find_first_of("/\\") != std::string_view::npos ||
                               (indented && column_of(at_) == 1))) {
        break;
      }
    }
    return std::nullopt;
  }

  void fail(std::size_t token, Code code, std::string message) const {
    script_.report(tokens_[token].text, make_error(code, std::move(message)));
  }

  const Script& script_;
  std::vector<ScriptToken> tokens_;
  std::size_t at_ = 0;
};

/// Walks a block's keywords and their arguments. Like the engines it goes by tokens, since a line
/// may hold several directives.
class Directives {
public:
  explicit Directives(std::span<const ScriptToken> body) : rest_(body) {}

  /// The next word in lower case, or a brace. False at the end.
  bool next(std::string& keyword) {
    while (!rest_.empty() && rest_[0].quoted) rest_ = rest_.subspan(1);
    if (rest_.empty()) return false;
    keyword = written_ = take();
    for (char& c : keyword) c = to_lower(c);
    return true;
  }

  /// The latest keyword, in the text.
  [[nodiscard]] std::string_view written() const { return written_; }

  /// The next word if it is on the same line, or else empty.
  [[nodiscard]] std::string_view peek() const {
    return rest_.empty() || rest_[0].starts_line || rest_[0].is_brace() ? "" : rest_[0].text;
  }

  std::string_view argument() { return peek().empty() ? "" : take(); }

  void skip_line() {
    while (!argument().empty()) {}
  }

  /// The first path in one of Doom 3's image programs, such as `addnormals(a, heightmap(b, 4))`.
  std::string_view image_program() {
    std::string_view path;
    std::size_t depth = 0;
    while (!rest_.empty() && !rest_[0].is_brace()) {
      const ScriptToken token = rest_[0];
      take();
      const bool is_call = !rest_.empty() && rest_[0].is('(');
      if (token.is('(')) {
        ++depth;
      } else if (token.is(')')) {
        depth -= std::size_t{depth > 0};
      } else if (!is_call && path.empty()) {
        path = token.text;
      }
      if (depth == 0 && !is_call) break;
    }
    return path;
  }

private:
  std::string_view take() {
    const std::string_view text = rest_[0].text;
    rest_ = rest_.subspan(1);
    return text;
  }

  std::span<const ScriptToken> rest_;
  std::string_view written_;
};

} // namespace quakemap::detail
