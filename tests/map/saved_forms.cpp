#include "map/oracle.hpp"
#include "map/samples.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.hpp>

#include <sstream>

using namespace quakemap;
using test::replace_all;

namespace {

std::string as_utf16(std::string_view ascii, bool little) {
  std::string bytes = little ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : ascii) bytes += little ? std::string{c, '\0'} : std::string{'\0', c};
  return bytes;
}

/// Without comments, and with `gap` between the tokens that are not in quotes.
std::string respaced(const std::string& text, const std::string& gap) {
  std::istringstream words(text);
  std::string result;
  bool quoted = false;
  for (std::string word; words >> word;) {
    if (!quoted && word.starts_with("//")) {
      std::getline(words, word);
      continue;
    }
    quoted ^= std::count(word.begin(), word.end(), '"') % 2 == 1;
    result += word + (quoted ? " " : gap);
  }
  return result;
}

void check_same(const std::string& form, const std::string& text, const Map& clean) {
  INFO(form);
  CHECK(test::describe(test::must(parse(text)), false) == test::describe(clean, false));
  const std::string broken = test::broken_promise(text);
  INFO(broken);
  CHECK(broken.empty());
}

} // namespace

TEST_CASE("line ends and encodings change nothing") {
  for (const auto& file : test::files_in(test::sample("dialects"))) {
    INFO(file.string());
    const std::string text = replace_all(test::read_text(file), "\r\n", "\n");
    const Map clean = test::must(parse(text));
    for (const std::string& saved :
         {replace_all(text, "\n", "\r\n"), replace_all(text, "\n", "\r"), "\xEF\xBB\xBF" + text,
          as_utf16(text, true), as_utf16(text, false), text + '\0', text + '\x1A',
          replace_all(text, "\n", " \t\n\t  ")}) {
      check_same(printable(saved.substr(0, 40)), saved, clean);
      CHECK(test::must(parse(saved)).brushes()[2].faces()[5].line() ==
            clean.brushes()[2].faces()[5].line());
    }
  }
}

TEST_CASE("layout and comments change nothing") {
  const std::string name =
      GENERATE("qtest", "quake", "quake-valve220", "hexen2", "quake2", "quake2-valve220",
               "daikatana", "quake3", "quake3-brushdef", "doom3", "quake4", "valve400");
  INFO(name);
  const std::string lines = respaced(test::dialect_text(name), " ");
  const Map clean = test::must(parse(lines));
  CHECK(measure(clean).faces == 17);
  CHECK(test::near(measure(clean).volume, 98304, 1e-3));
  for (const std::string gap :
       {"\n", "\t\t", " /* a\n{ \" */ ", " // } \" (\n", " ; note\r", " # note\r\n"}) {
    check_same(gap, respaced(lines, gap), clean);
  }
  std::string tight = lines;
  for (const char bracket : {'(', ')', '[', ']'}) {
    tight = replace_all(tight, std::string{' ', bracket}, std::string{bracket});
    tight = replace_all(tight, std::string{bracket, ' '}, std::string{bracket});
  }
  check_same("no spaces round brackets", replace_all(replace_all(tight, " }", "}"), "} ", "}"),
             clean);
}

TEST_CASE("UTF-16 beyond ASCII becomes UTF-8") {
  const std::string bytes = as_utf16("{ \"k\" \"", true) +
                            std::string("\xE9\0\x3D\xD8\x42\xDE", 6) +
                            as_utf16("\" }", true).substr(2);
  const Map map = test::must(parse(bytes));
  CHECK(map.encoding() == Encoding::utf16_le);
  CHECK(map.bytes() == bytes);
  CHECK(map.entities()[0].value("k") == "\xC3\xA9\xF0\x9F\x99\x82");
}

TEST_CASE("brushes pasted without an entity form a worldspawn") {
  const auto map =
      parse(test::box_text() + "// brush 1\n" + test::box_text() + "{ \"classname\" \"light\" }");
  REQUIRE(static_cast<bool>(map));
  CHECK(map.diagnostics().empty());
  REQUIRE(map->entities().size() == 2);
  CHECK(map->entities()[0].implicit());
  CHECK(map->entities()[0].classname() == "worldspawn");
  CHECK(map->entities()[0].brushes().size() == 2);
}

TEST_CASE("a repeated line end is not reused when the face goes on") {
  const std::string top = "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) stone 0 0 0 1 1\n1 2 3";
  const Map map = test::must(parse(test::world_text(test::box_text(top) + test::box_text())));
  CHECK(map.brushes()[0].faces()[5].flags() == SurfaceFlags{1, 2, 3});
  CHECK_FALSE(map.brushes()[1].faces()[5].flags().has_value());
}
