#include "map/oracle.hpp"
#include "map/samples.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.hpp>

using namespace quakemap;
using test::box_text;
using test::world_text;

namespace {

/// "entities/brushes", then the diagnostics. Without recovery the text must fail.
std::string salvage(const std::string& text) {
  CHECK_FALSE(static_cast<bool>(parse(text)));
  const auto map = parse(text, {.recover = true});
  REQUIRE(static_cast<bool>(map));
  return std::to_string(map->entities().size()) + '/' + std::to_string(map->brushes().size()) +
         ' ' + test::summary(map.diagnostics());
}

void require_promises(const std::string& text) {
  // An exact copy lets AddressSanitizer see a read past the end.
  const std::vector<char> exact(text.begin(), text.end());
  const std::string broken = test::broken_promise({exact.data(), exact.size()});
  if (!broken.empty()) FAIL(broken << " for:\n" << text);
}

} // namespace

TEST_CASE("a missing or stray brace is blamed near its place") {
  const std::string box = box_text();
  const std::string light = "{\n\"classname\" \"light\"\n}\n";
  const std::string unclosed = box.substr(0, box.size() - 2);
  CHECK(salvage(world_text(unclosed + box) + light) == "2/1 missing-brace@10");
  CHECK(salvage(world_text(box.substr(2) + box) + light) == "2/1 missing-brace@3");
  CHECK(salvage(world_text(unclosed) + light + light) == "3/1 missing-brace@11");
  CHECK(salvage(world_text(box) + light.substr(2) + light) == "3/1 missing-brace@12");
  CHECK(salvage(world_text(box) + "}\n" + light) == "2/1 stray-brace@12");
  CHECK(salvage(world_text(box + "}\n" + box + box) + light) == "3/3 stray-brace@11");
  CHECK(salvage(world_text(box + "{\n" + box) + light) == "2/2 stray-brace@11");
  CHECK(salvage(world_text(box) + "{\n" + light) == "2/1 stray-brace@12");
}

TEST_CASE("an error costs its brush and later ones are still reported") {
  const std::string bad = box_text("( 0 0 16 ) ( 0 x 16 ) ( 1 0 16 ) {grate 0 0 0 1 1");
  CHECK(salvage(world_text(bad + box_text() + bad + box_text()) + "junk here\n" +
                world_text(box_text())) ==
        "2/3 unexpected-token@9 unexpected-token@25 unexpected-token@36");
  CHECK(salvage(world_text(box_text("garbage") + box_text())) == "1/1 unexpected-token@9");
  CHECK(salvage(world_text("garbage\n" + box_text())) == "1/1 unexpected-token@3");
  CHECK(salvage(world_text(box_text("( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) a 0 0") + box_text())) ==
        "1/1 unexpected-token@9");
  CHECK(salvage(world_text(box_text() + "/* never closed\n")) == "1/1 unclosed-comment@11");
  CHECK(salvage(world_text("{ patchDef2 { a ( 3 3 0 0 0 ) ( ) } }\n" + box_text())) ==
        "1/1 bad-patch@3");
}

TEST_CASE("losing any one brace of a sample is an error close by") {
  for (const char* name : {"quake", "quake3", "quake3-brushdef", "doom3"}) {
    const std::string text = test::dialect_text(name);
    std::uint32_t line = 1;
    for (std::size_t i = 0; i + 1 < text.size(); line += text[i++] == '\n' ? 1U : 0U) {
      if ((text[i] != '{' && text[i] != '}') || !detail::is_blank(text[i + 1])) continue;
      const auto map = parse(std::string(text).erase(i, 1));
      INFO(name << " line " << line << ": " << test::summary(map.diagnostics()));
      REQUIRE_FALSE(static_cast<bool>(map));
      CHECK(test::near(map.diagnostics().back().location.line, line, 4));
    }
  }
}

TEST_CASE("a sample cut off at any byte is an error unless it ends between entities") {
  for (const auto& file : test::files_in(test::sample("dialects"))) {
    const std::string text = test::read_text(file);
    const Map whole = test::must(parse(text));
    for (std::size_t size = 0; size < text.size(); ++size) {
      const std::vector<char> cut(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(size));
      const auto map = parse_borrowed({cut.data(), size}, {.recover = true});
      for (const Entity entity : whole.entities()) {
        const Source source = entity.source();
        const bool inside =
            size > source.location.offset && size < source.location.offset + source.text.size();
        if (inside && !has_errors(map.diagnostics())) FAIL(file << " cut at " << size);
      }
    }
  }
}

TEST_CASE("corrupted samples keep every promise") {
  test::Dice dice(11);
  for (const auto& file : test::files_in(test::sample("dialects"))) {
    const std::string clean = test::read_text(file);
    for (int round = 0; round < 100; ++round) {
      std::string text = clean;
      for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits) {
        const std::size_t at = dice.below(text.size());
        constexpr std::string_view marks = "{}()[]\"\\/*;#\n\r .-e019";
        switch (dice.below(4)) {
        case 0: text[at] = marks[dice.below(marks.size())]; break;
        case 1: text[at] = static_cast<char>(dice.bits()); break;
        case 2: text.erase(at, dice.below(12)); break;
        default: text.insert(at, clean.substr(dice.below(clean.size()), dice.below(60))); break;
        }
      }
      require_promises(text);
    }
  }
}
