#include "support/test.hpp"
#include "texts.hpp"

#include <quakemap/game/rules_file.hpp>

using namespace quakemap;
using namespace quakemap::test;

TEST_CASE("a rules file says all that a SurfaceRule can") {
  const RulesFile file = must(parse_rules(R"(// A comment.
{ "texture" "glass/**" "classname" "func_*" "layer" "Night" "keys" "ghost kind=big door empty="
  "contents_flags" "0x20|4" "surface_flags" "Slick, 256"
  "drawn" "0" "hides" "false" "transparency" "Masked" "contents" "solid sky" "Two_Sided" "1"
  "more_contents" "0x10000" "origin" "1" "ignored" "0" "seals" "yes" "tag" "loose gravel" }
{ "classname" "lamp" "merged" "0" "light" "1" "links" "on_* parent" "names" "id" })",
                                          {.surface_flag_names = {"", "slick"}}));
  REQUIRE(file.rules.size() == 2);
  const SurfaceRule& face = file.rules[0];
  CHECK(face.texture + face.classname + face.layer == "glass/**func_*Night");
  CHECK(face.keys == std::vector<KeyPattern>{{"ghost", "*"}, {"kind", "big door"}, {"empty", ""}});
  CHECK(face.contents_flags == 0x24);
  CHECK(face.surface_flags == 0x102);
  CHECK(std::array{face.drawn, face.hides, face.two_sided, face.origin, face.ignored, face.seals} ==
        std::array<std::optional<bool>, 6>{false, false, true, true, false, true});
  CHECK(face.transparency == Transparency::masked);
  CHECK(face.contents == (Contents::solid | Contents::sky));
  CHECK(face.more_contents == static_cast<Contents>(0x10000));
  CHECK(face.tag == "loose gravel");
  const SurfaceRule& entity = file.rules[1];
  CHECK(entity.merged == false);
  CHECK(entity.light == true);
  CHECK_FALSE(entity.drawn.has_value());
  CHECK(entity.links == std::vector<std::string>{"on_*", "parent"});
  CHECK(entity.names == std::vector<std::string>{"id"});
  CHECK(file.locations[1].line == 6);
}

TEST_CASE("a mistake costs its rule alone, and is located") {
  using Case = std::pair<std::string, std::string>;
  const auto [mistake, said] = GENERATE(
      Case{R"("textrue" "a")", "2:4: error: a rule has no key 'textrue'; did you mean 'texture'?"},
      Case{R"("contents" "solid watter")", "2:21: error: 'watter' is not"},
      Case{R"("drawn" "maybe")", "2:12: error: 'drawn' takes 0 or 1"},
      Case{R"("texture" "a" "texture" "b")", "2:28: error: this rule has that condition"},
      Case{R"("texture" "a" "light" "1")", "2:1: error: 'merged', 'light'"},
      Case{R"("surface_flags" "0")", "2:20: error:"},
      Case{R"("drawn" "0" "texture")", "[missing-value]"});
  const Result<RulesFile> file =
      parse_rules("{ \"tag\" \"first\" }\n{ " + mistake + " }\n{ \"tag\" \"last\" }\n");
  const std::string report = format_diagnostics(file.diagnostics(), "rules");
  INFO(report);
  CHECK(report.find(said) != std::string::npos);
  REQUIRE(file);
  REQUIRE(file->rules.size() == 2);
  CHECK(file->rules[1].tag == "last");
}

TEST_CASE("a rules file that is cut off gives no half rule") {
  const std::string text = "{\n\"drawn\" \"0\"\n\"texture\" \"tools/*\"\n}";
  for (std::size_t size = 1; size < text.size(); ++size) {
    const Result<RulesFile> file = parse_rules(text.substr(0, size));
    INFO(size);
    CHECK(has_errors(file.diagnostics()));
    CHECK((!file || file->rules.empty()));
  }
  CHECK(parse_rules("// None yet.\n").diagnostics().empty());
}

TEST_CASE("a rules file reads alike however it is saved") {
  for (const std::string& text :
       saved_forms_of("// A\n{\n\"tag\" \"a\"\n}\n{ \"drwan\" \"0\" }\n")) {
    const Result<RulesFile> file = parse_rules(text);
    CHECK(summary(file.diagnostics()) == "bad-rule@5");
    CHECK(file->rules.at(0).tag == "a");
  }
}
