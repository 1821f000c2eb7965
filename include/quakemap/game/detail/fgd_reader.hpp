#pragma once

// FGD, as TrenchBroom, J.A.C.K. and Hammer have it:
//
//   class    = "@PointClass" { helper } "=" name { ":" text } "[" { key } "]"
//   helper   = word [ "(" anything ")" ]
//   key      = name "(" type ")" [ "readonly" ] [ ":" label [ ":" default [ ":" help ] ] ]
//              [ "=" "[" { value ":" label [ ":" on by default ] } "]" ]

#include <quakemap/core/detail/speller.hpp>
#include <quakemap/game/detail/class_lexer.hpp>

#include <array>
#include <functional>
#include <optional>
#include <string_view>

namespace quakemap::detail {

class FgdReader {
public:
  using Include = std::function<void(std::string_view name, ClassSource source)>;

  FgdReader(const GameText& file, ClassCollector& out)
      : out_(out), in_(file, 0, file.text().size(), out) {}

  void read(const Include& include) {
    while (in_.peek() != '\0' && !out_.diagnostics.stopped()) {
      const ClassSource start = in_.here();
      in_.expect('@');
      const std::string_view keyword = in_.word();
      if (equal_ignoring_case(keyword, "include")) {
        const std::string_view name = in_.expect_value("a file's name");
        if (!in_.failed()) include(name, start);
      } else if (const std::optional<ClassKind> kind = kind_named(keyword)) {
        read_class(*kind, start);
      } else if (is_any(keyword, {"Main", "mapsize", "MaterialExclusion", "AutoVisGroup", "gridnav",
                                  "version", "ExtendClass", "EntityGroup", "VisGroupFilter",
                                  "exclude", "OverrideClass", "helpinfo"})) {
        in_.resume();
      } else {
        static constexpr std::array known{"PointClass", "SolidClass", "BaseClass", "include"};
        in_.fail(start, Code::bad_class,
                 "an FGD has no " + quote("@" + std::string(keyword)) +
                     speller_.hint(keyword, known));
      }
      if (in_.failed()) in_.resume();
    }
  }

private:
  static bool is_any(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(),
                       [word](std::string_view other) { return equal_ignoring_case(word, other); });
  }

  static std::optional<ClassKind> kind_named(std::string_view keyword) {
    if (is_any(keyword, {"BaseClass"})) return ClassKind::base;
    if (is_any(keyword, {"SolidClass"})) return ClassKind::solid;
    const bool is_point = is_any(keyword, {"PointClass", "NPCClass", "KeyFrameClass", "MoveClass",
                                           "FilterClass", "PathClass"});
    return is_point ? std::optional(ClassKind::point) : std::nullopt;
  }

  void read_class(ClassKind kind, ClassSource start) {
    EntityClass result{.kind = kind};
    while (!in_.failed() && !in_.take('=')) read_helper(result);
    result.name = in_.expect_value("the class's name");
    result.description = fields()[0];
    // Hammer lets a class without keys do without brackets.
    if (in_.peek() != '@') {
      in_.expect('[');
      while (!in_.failed() && !in_.take(']')) read_key(result);
    }
    if (!in_.failed()) out_.declare(std::move(result), start);
  }

  void read_helper(EntityClass& result) {
    const ClassSource start = in_.here();
    const std::string_view helper = in_.word();
    if (helper.empty()) return in_.fail_for_want_of("'=' and the class's name");
    if (in_.peek() == '{') in_.enclosed('{', '}');
    if (in_.peek() != '(') return;
    const std::string_view arguments = trimmed(in_.enclosed('(', ')'));
    in_.take(',');
    bool is_sound = true;
    if (is_any(helper, {"base"})) {
      for (const std::string_view base : words_in(arguments, ",")) result.bases.push_back(base);
    } else if (is_any(helper, {"size"})) {
      result.box = parse_box(arguments);
      is_sound = result.box.has_value();
    } else if (is_any(helper, {"color"})) {
      result.color = parse_color(arguments);
      is_sound = result.color.has_value();
    } else if (is_any(helper, {"model", "studio", "studioprop", "sprite"})) {
      out_.add_model(result, arguments.empty() ? "model" : arguments, start);
    }
    if (!is_sound && !arguments.empty()) {
      out_.report(start,
                  make_warning(Code::bad_class, quote(arguments) + " is no " + std::string(helper) +
                                                    ", so it is ignored"));
    }
  }

  /// Whether the next tokens start a new key, rather than fill the previous key's empty field.
  bool key_is_next() {
    return in_.sees([this] {
      const std::string_view word = in_.word();
      if (is_any(word, {"input", "output"})) in_.word();
      return !word.empty() && in_.peek() == '(';
    });
  }

  /// The first three of the values that follow colons.
  std::array<std::string_view, 3> fields() {
    std::array<std::string_view, 3> found{};
    for (std::size_t i = 0; in_.take(':'); ++i) {
      const std::string_view field = key_is_next() ? "" : in_.value().value_or("");
      if (i < found.size()) found[i] = field;
    }
    return found;
  }

  void read_key(EntityClass& result) {
    KeyDefinition key{.name = in_.expect_value("a key or ']'")};
    // Hammer's inputs and outputs are not keys.
    const bool is_signal = is_any(key.name, {"input", "output"}) && !in_.word().empty();
    key.type_name = trimmed(in_.enclosed('(', ')'));
    key.type = key_type_named(key.type_name);
    // Source 2's hints for its editor.
    if (in_.peek() == '[') in_.enclosed('[', ']');
    if (in_.peek() == '{') in_.enclosed('{', '}');
    while (!key_is_next() &&
           in_.sees([this] { return is_any(in_.word(), {"readonly", "report"}); })) {
      in_.word();
    }
    const auto [label, default_value, help] = fields();
    key.label = label;
    key.default_value = default_value;
    key.help = help;
    if (in_.take('=')) {
      in_.expect('[');
      while (!in_.failed() && !in_.take(']')) read_item(key);
    }
    if (!is_signal) result.keys.push_back(std::move(key));
  }

  void read_item(KeyDefinition& key) {
    const ClassSource start = in_.here();
    const std::string_view value = in_.expect_value("a value or ']'");
    if (in_.peek() != ':') return in_.fail_for_want_of("':' and a label");
    const std::array<std::string_view, 3> rest = fields();
    in_.take(',');
    if (key.type != KeyType::flags) {
      key.choices.push_back({value, rest[0]});
    } else if (const std::optional<std::uint32_t> mask = parse_flags(value)) {
      key.flags.push_back({*mask, rest[0], parse_boolean(rest[1]).value_or(false)});
    } else {
      in_.fail(start, Code::bad_number, "a flag is a whole number of 32 bits, not " + quote(value));
    }
  }

  ClassCollector& out_;
  ClassLexer in_;
  Speller speller_;
};

} // namespace quakemap::detail
