#pragma once

// Radiant's .def, in which a class is a comment that starts `QUAKED name (colour) (min) (max) FLAG
// FLAG` and goes on in prose. TrenchBroom allows a block in braces after the first line.

#include <quakemap/game/detail/class_lexer.hpp>

#include <algorithm>
#include <string_view>

namespace quakemap::detail {

class DefReader {
public:
  DefReader(const GameText& file, ClassCollector& out)
      : file_(file), text_(file.text()), out_(out) {}

  void read() {
    for (std::size_t start = next_class(0); start < text_.size() && !out_.diagnostics.stopped();) {
      const std::size_t next = next_class(start + mark.size());
      const std::size_t end = text_.substr(0, next).find("*/", start + mark.size());
      if (end == std::string_view::npos) {
        const bool cut_off = next == text_.size();
        Diagnostic problem = make_error(Code::unclosed_comment, "this class is never closed by */");
        if (!cut_off) problem.severity = Severity::warning;
        out_.report({&file_, start}, std::move(problem));
        if (cut_off) return;
      }
      read_class(start, std::min(end, next));
      start = next;
    }
  }

private:
  static constexpr std::string_view mark = "/*QUAKED";

  /// The next mark that is not in a line comment, or the end of the text.
  [[nodiscard]] std::size_t next_class(std::size_t at) const {
    for (bool line_is_blank = at == 0; at < text_.size(); ++at) {
      if (starts_with_ignoring_case(text_.substr(at), mark)) return at;
      if (line_is_blank && text_.substr(at, 2) == "//") at = line_from(text_, at).first - 1;
      line_is_blank = is_line_end(text_[at]) || (line_is_blank && is_blank(text_[at]));
    }
    return text_.size();
  }

  void read_class(std::size_t start, std::size_t end) {
    const std::string_view whole = text_.substr(0, end);
    const std::size_t line_end = line_from(whole, start).first;
    EntityClass result{.kind = ClassKind::base, .lists_all_keys = false};
    ClassLexer head(file_, start + mark.size(), line_end, out_);
    read_first_line(head, result);
    if (head.failed()) return;
    add_flags(result, whole.substr(0, line_end).substr(head.here().offset));

    std::string_view prose = trimmed(whole.substr(line_end));
    if (prose.starts_with('{')) {
      ClassLexer block(file_, line_end, end, out_);
      block.expect('{');
      while (!block.failed() && block.peek() != '}') read_statement(block, result);
      if (block.failed()) return;
      prose = trimmed(whole.substr(block.here().offset + 1));
    }
    result.description = prose;
    for (std::size_t at = 0; at < prose.size(); at = line_from(prose, at).second) {
      read_prose(result, trimmed(prose.substr(at, line_from(prose, at).first - at)));
    }
    out_.declare(std::move(result), {&file_, start});
  }

  /// Reads the first line, except for the flags. A class without a colour is a base class.
  static void read_first_line(ClassLexer& in, EntityClass& result) {
    result.name = in.expect_value("the class's name");
    if (in.peek() != '(') return;
    result.color = parse_color(in.enclosed('(', ')'));
    result.kind = in.peek() == '(' ? ClassKind::point : ClassKind::solid;
    if (result.kind == ClassKind::solid) {
      in.take('?');
      return;
    }
    const ClassSource corners = in.here();
    const std::string low(in.enclosed('(', ')'));
    result.box = parse_box(low + ' ' + std::string(in.enclosed('(', ')')));
    if (low.starts_with('?')) {
      result.kind = ClassKind::solid;
    } else if (!result.box) {
      in.fail(corners, Code::bad_number, "a box is two corners of three numbers");
    }
  }

  static void add_flags(EntityClass& result, std::string_view line) {
    KeyDefinition key{.name = "spawnflags", .type = KeyType::flags, .type_name = "flags"};
    const std::vector<std::string_view> words = words_in(line.substr(0, line.find("//")));
    for (std::size_t bit = 0; bit < words.size() && bit < 32; ++bit) {
      const bool holds_a_place = words[bit] == "-" || equal_ignoring_case(words[bit], "x") ||
                                 starts_with_ignoring_case(words[bit], "unused");
      if (!holds_a_place) key.flags.push_back({1U << bit, words[bit]});
    }
    if (!key.flags.empty()) result.keys.push_back(std::move(key));
  }

  void read_statement(ClassLexer& in, EntityClass& result) {
    const ClassSource start = in.here();
    const std::string_view word = in.expect_value("'base', 'model', 'choice' or '}'");
    if (equal_ignoring_case(word, "choice")) {
      KeyDefinition key{
          .name = in.expect_value("a key"), .type = KeyType::choice, .type_name = word};
      in.expect('(');
      while (in.take('(')) {
        const std::string_view value = in.expect_value("a value");
        in.expect(',');
        key.choices.push_back({value, in.expect_value("a label")});
        in.expect(')');
      }
      in.expect(')');
      result.keys.push_back(std::move(key));
    } else {
      const std::string_view arguments = in.enclosed('(', ')');
      if (equal_ignoring_case(word, "model")) out_.add_model(result, arguments, start);
      if (equal_ignoring_case(word, "base")) {
        for (const std::string_view base : words_in(arguments, ",\"")) result.bases.push_back(base);
      }
    }
    in.take(';');
  }

  /// By convention a key starts its line, in quotes or before a colon. `model="path"` is the model.
  void read_prose(EntityClass& result, std::string_view line) {
    if (starts_with_ignoring_case(line, "model=\"")) {
      const std::string_view path = line.substr(7, line.find('"', 7) - 7);
      result.models.push_back(out_.fixed_model(path));
      return;
    }
    const bool quoted = line.starts_with('"');
    const std::size_t end = line.find(quoted ? '"' : ':', 1);
    if (end == std::string_view::npos) return;
    const std::string_view name = trimmed(line.substr(0, end).substr(quoted));
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_'; };
    if (name.empty() || is_digit(name[0]) || !std::all_of(name.begin(), name.end(), is_plain))
      return;
    result.keys.push_back({.name = name, .help = trimmed(line.substr(end + 1))});
  }

  const GameText& file_;
  std::string_view text_;
  ClassCollector& out_;
};

} // namespace quakemap::detail
