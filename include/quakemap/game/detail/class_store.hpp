#pragma once

// What EntityClasses holds, and what the reader of each format adds to it.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/game/detail/game_text.hpp>
#include <quakemap/game/detail/model_expression.hpp>
#include <quakemap/game/entity_class.hpp>
#include <quakemap/map/values.hpp>

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct ClassStore {
  std::deque<GameText> files;
  std::deque<std::string> strings; ///< Owns the text that is not a verbatim part of a file.
  std::vector<EntityClass> classes;
  /// The index in `classes` of the declaration that wins.
  std::map<std::pair<std::string_view, ClassKind>, std::size_t> by_name;
};

/// Where a class is declared.
struct ClassSource {
  const GameText* file;
  std::size_t offset;
};

/// A store that is being filled.
struct ClassCollector {
  ClassStore& store;
  DiagnosticList diagnostics;
  std::size_t max_keys;
  std::vector<ClassSource> sources{}; ///< One for each class.

  std::string_view keep(std::string text) { return store.strings.emplace_back(std::move(text)); }

  void report(ClassSource source, Diagnostic diagnostic) {
    diagnostics.add(source.file->at(source.offset, std::move(diagnostic)));
  }

  /// `first_wins` applies to a class repeated within one file. A later file always overrides an
  /// earlier one.
  void declare(EntityClass added, ClassSource source, bool first_wins = false) {
    added.file = source.file->name();
    added.line = source.file->locate(source.offset).line;
    const std::size_t index = store.classes.size();
    const auto [entry, is_new] = store.by_name.try_emplace({added.name, added.kind}, index);
    const bool repeats = !is_new && sources[entry->second].file == source.file;
    if (repeats) {
      report(source, make_warning(Code::bad_class,
                                  "the class " + quote(added.name) + " is also declared in line " +
                                      std::to_string(store.classes[entry->second].line) + ", and " +
                                      (first_wins ? "that one counts" : "this one replaces it")));
    }
    if (!repeats || !first_wins) entry->second = index;
    store.classes.push_back(std::move(added));
    sources.push_back(source);
  }

  /// Gives the class a model, or warns that the expression is malformed.
  void add_model(EntityClass& owner, std::string_view expression, ClassSource source) {
    if (ModelExpression::path(expression, [](std::string_view) { return std::string_view(); })) {
      return owner.models.push_back(expression);
    }
    report(source, make_warning(Code::bad_class, "the model " + quote(expression) +
                                                     " is not understood, so it is ignored"));
  }

  /// The model expression that stands for a fixed path.
  std::string_view fixed_model(std::string_view path) {
    std::string expression = "\"";
    for (const char c : path) {
      if (c == '"' || c == '\\') expression += '\\';
      expression += c;
    }
    return keep(expression + '"');
  }
};

/// The type that an FGD or a .ent file means by a word.
inline KeyType key_type_named(std::string_view written) {
  using enum KeyType;
  using Named = std::pair<std::string_view, KeyType>;
  for (const auto& [word, type] :
       {Named{"integer", integer}, Named{"int", integer}, Named{"float", number},
        Named{"real", number}, Named{"boolean", boolean}, Named{"bool", boolean},
        Named{"real3", vector}, Named{"color255", color}, Named{"color1", color},
        Named{"choices", choice}, Named{"flags", flags}, Named{"target_source", name},
        Named{"targetname", name}, Named{"target_destination", link}, Named{"target", link}}) {
    if (equal_ignoring_case(written, word)) return type;
  }
  return string;
}

/// Six numbers are two corners, and three a size about the origin.
inline std::optional<Bounds> parse_box(std::string_view text) {
  std::string numbers;
  for (const std::string_view word : words_in(text, ",()")) (numbers += word) += ' ';
  Bounds box;
  if (const auto n = parse_numbers<6>(numbers)) {
    box.add(Vec3{(*n)[0], (*n)[1], (*n)[2]});
    box.add(Vec3{(*n)[3], (*n)[4], (*n)[5]});
  } else if (const std::optional<Vec3> size = parse_vector(numbers)) {
    box.add(*size * -0.5);
    box.add(*size * 0.5);
  } else {
    return std::nullopt;
  }
  return box;
}

/// The choice with this value, or null. `1.0` is `1`.
inline const KeyChoice* find_choice(const KeyDefinition& key, std::string_view value) {
  const std::optional<double> number = parse_number(value);
  for (const KeyChoice& choice : key.choices) {
    if (choice.value == value || (number && parse_number(choice.value) == number)) return &choice;
  }
  return nullptr;
}

} // namespace quakemap::detail
