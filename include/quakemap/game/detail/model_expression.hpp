#pragma once

// TrenchBroom's expressions, as far as they choose a model's path:
//
//   {{ spawnflags & 2 -> { "path": "big.mdl", "skin": 1 }, style == 1 -> model, "small.mdl" }}

#include <quakemap/core/detail/text.hpp>
#include <quakemap/map/values.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// Evaluates an expression while parsing it. Every value is text, in which false and null are
/// empty, and a map stands for its `path`.
class ModelExpression {
public:
  using Keys = std::function<std::string_view(std::string_view key)>;

  /// Returns the path, which is empty if these keys select none, or nullopt for a malformed
  /// expression.
  static std::optional<std::string> path(std::string_view expression, const Keys& keys) {
    ModelExpression reader(expression, keys);
    const Value result = reader.choice();
    // J.A.C.K. lists the parts of a model, the main one first.
    while (reader.take(",")) reader.choice();
    if (reader.failed_ || !reader.rest_.empty()) return std::nullopt;
    const std::string text = result.value_or("");
    return text.starts_with(':') ? text.substr(1) : text;
  }

private:
  using Value = std::optional<std::string>; ///< Nothing for a case whose condition is false.

  struct Operator {
    std::string_view mark;
    int strength;
  };

  static constexpr std::size_t deepest = 64;

  ModelExpression(std::string_view text, const Keys& keys) : rest_(text), keys_(keys) { skip(0); }

  void skip(std::size_t count) {
    rest_ = trimmed(rest_.substr(count));
    while (rest_.starts_with("//")) {
      rest_ = trimmed(rest_.substr(std::min(rest_.find_first_of("\r\n"), rest_.size())));
    }
  }

  bool take(std::string_view mark) {
    const bool found = !failed_ && rest_.starts_with(mark);
    if (found) skip(mark.size());
    return found;
  }

  void expect(std::string_view mark) { failed_ |= !take(mark); }

  static double number_of(const Value& value) {
    return parse_number(value.value_or("")).value_or(0);
  }
  static std::int64_t bits_of(const Value& value) {
    return parse_integer(value.value_or("")).value_or(0);
  }
  static bool holds(const Value& value) {
    return value && parse_boolean(*value).value_or(!value->empty());
  }
  static Value truth(bool value) { return value ? "1" : ""; }

  /// `condition -> value`, or just a value.
  Value choice() {
    Value first = operation(0);
    if (!take("->")) return first;
    Value then = operation(0);
    return holds(first) ? then : std::nullopt;
  }

  Value operation(int weakest) {
    static constexpr std::array<Operator, 13> operators{{{"||", 0},
                                                         {"&&", 1},
                                                         {"|", 2},
                                                         {"&", 3},
                                                         {"==", 4},
                                                         {"!=", 4},
                                                         {"<=", 5},
                                                         {">=", 5},
                                                         {"<", 5},
                                                         {">", 5},
                                                         {"+", 6},
                                                         {"*", 7},
                                                         {"/", 7}}};
    Value left = operand();
    while (!failed_) {
      const auto next = std::find_if(operators.begin(), operators.end(), [this](Operator known) {
        return rest_.starts_with(known.mark);
      });
      if (next == operators.end() || next->strength < weakest) break;
      skip(next->mark.size());
      left = apply(next->mark, std::move(left), operation(next->strength + 1));
    }
    return left;
  }

  static Value apply(std::string_view mark, Value a, const Value& b) {
    if (mark == "||") return truth(holds(a) || holds(b));
    if (mark == "&&") return truth(holds(a) && holds(b));
    if (mark == "|") return std::to_string(bits_of(a) | bits_of(b));
    if (mark == "&") return std::to_string(bits_of(a) & bits_of(b));
    if (mark == "==" || mark == "!=") return truth(are_equal(a, b) == (mark == "=="));
    if (mark == "<" || mark == ">=") return truth((number_of(a) < number_of(b)) == (mark == "<"));
    if (mark == ">" || mark == "<=") return truth((number_of(a) > number_of(b)) == (mark == ">"));
    // `+` joins text. Products only ever compute a model's scale, so they are not evaluated.
    if (mark == "+" && a) *a += b.value_or("");
    return a;
  }

  /// A key that is missing equals 0, as in the games.
  static bool are_equal(const Value& a, const Value& b) {
    const auto is_number = [](const Value& v) { return !v || v->empty() || parse_number(*v); };
    return a == b || (is_number(a) && is_number(b) && number_of(a) == number_of(b));
  }

  Value operand() {
    failed_ |= ++depth_ > deepest;
    Value value = failed_ ? Value() : plain_operand();
    --depth_;
    return value;
  }

  Value plain_operand() {
    if (take("{{")) return first_defined("}}");
    if (take("[")) return first_defined("]");
    if (take("(")) return first_defined(")");
    if (take("{")) return path_in_map();
    if (take("!")) return truth(!holds(operand()));
    if (take("-")) return '-' + operand().value_or("");
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return literal();
    const std::string_view name = word();
    if (name == "true" || name == "false" || name == "null") return truth(name == "true");
    return std::string(parse_number(name) ? name : keys_(name));
  }

  Value first_defined(std::string_view close) {
    Value found;
    while (!failed_ && !take(close)) {
      Value next = choice();
      if (!found) found = std::move(next);
      if (!rest_.starts_with(close)) expect(",");
    }
    return found;
  }

  Value path_in_map() {
    Value found = "";
    while (!failed_ && !take("}")) {
      const bool is_quoted = rest_.starts_with('"') || rest_.starts_with('\'');
      const std::string key = is_quoted ? literal() : std::string(word());
      expect(":");
      Value value = choice();
      if (key == "path") found = std::move(value);
      if (!rest_.starts_with('}')) expect(",");
    }
    return found;
  }

  std::string_view word() {
    const auto is_part = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.'; };
    const auto size = static_cast<std::size_t>(
        std::find_if_not(rest_.begin(), rest_.end(), is_part) - rest_.begin());
    const std::string_view found = rest_.substr(0, size);
    failed_ |= found.empty();
    skip(size);
    return found;
  }

  std::string literal() {
    std::string text;
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      if (rest_[i] == rest_[0]) {
        skip(i + 1);
        return text;
      }
      const char next = i + 1 < rest_.size() ? rest_[i + 1] : '\0';
      if (rest_[i] == '\\' && (next == '\\' || next == rest_[0])) ++i;
      text += rest_[i];
    }
    failed_ = true;
    return {};
  }

  std::string_view rest_;
  const Keys& keys_;
  std::size_t depth_ = 0;
  bool failed_ = false;
};

} // namespace quakemap::detail
