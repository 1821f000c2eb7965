#include "support/test.hpp"

#include <quakemap/game/detail/model_expression.hpp>

namespace {

std::string model_from(std::string_view expression) {
  const auto keys = [](std::string_view key) -> std::string_view {
    return key == "style" ? "2" : key == "_kind" ? "oak" : "";
  };
  return quakemap::detail::ModelExpression::path(expression, keys).value_or("malformed");
}

bool is_met(const std::string& condition) {
  const std::string path = model_from("{{ " + condition + " -> 'yes', 'no' }}");
  REQUIRE((path == "yes" || path == "no"));
  return path == "yes";
}

} // namespace

TEST_CASE("a model's conditions have TrenchBroom's operators") {
  for (const char* met :
       {"style == 2.0", "style != 3", "style < 3", "style <= 2", "style > -1", "style >= 2",
        "missing == 0", "_kind == 'oak'", "true", "!false", "!null", "style || false",
        "false || style", "style && _kind", "(style | 1) == 3", "style & 2", "1 || 0 && 0"}) {
    INFO(met);
    CHECK(is_met(met));
  }
  for (const char* unmet : {"style < 2", "style > 2", "style & 1", "_kind == 'elm'", "missing",
                            "false || 0", "style && 0", "0 && style", "(1 || 0) && 0"}) {
    INFO(unmet);
    CHECK(!is_met(unmet));
  }
}

TEST_CASE("a model's path comes from text, a list or a map") {
  CHECK(model_from("'trees/' + _kind + '.glb'") == "trees/oak.glb");
  CHECK(model_from(R"({ path: "a.mdl", 'scale': 2 * style, "skin": 1 })") == "a.mdl");
  CHECK(model_from("['a.mdl', 'b.mdl']") == "a.mdl");
  CHECK(model_from(R"("a\\b\"c\d")") == R"(a\b"c\d)");
  CHECK(model_from("{{ style == 1 -> 'a.mdl' }}").empty());
}

TEST_CASE("a malformed model has no path") {
  for (const char* text :
       {"'open", "'open\\", "{ path 'a' }", "{{ 'a' 'b' }}", "'a' 'b'", "1 + ?"}) {
    INFO(text);
    CHECK(model_from(text) == "malformed");
  }
  CHECK(model_from(std::string(100, '(') + '1' + std::string(100, ')')) == "malformed");
}
