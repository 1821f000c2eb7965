#include "support/test.hpp"

#include <quakemap/parse/entity_reader.hpp>

using namespace quakemap;

namespace {

constexpr std::string_view two_entities = R"(// Game: Quake
// Format: Valve
{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) {grate 0 0 0 1 1 // note
  ( 1 0 0 ) ( 1 0 1 )
  ( 1 1 0 ) stone 0 0 0 1 1
}
"late" "1"
"late" "2"
}
{ "classname" "light" }
oops
)";

std::string refusal_of(std::string_view bytes) {
  EntityReader reader(bytes);
  CHECK(reader.next() == nullptr);
  REQUIRE(reader.diagnostics().size() == 1);
  return std::string(to_string(reader.diagnostics()[0].code)) + ": " +
         reader.diagnostics()[0].message;
}

} // namespace

static_assert(!std::is_constructible_v<EntityReader, std::string>);

TEST_CASE("the reader yields raw entities with their lines") {
  EntityReader reader(two_entities);
  CHECK(reader.header().game == "Quake");
  CHECK(reader.header().format == "Valve");
  const RawEntity* world = reader.next();
  REQUIRE(world != nullptr);
  CHECK(world->source.location == Location{3, 1, 32});
  REQUIRE(world->properties.size() == 3);
  CHECK(world->properties[2] == Property{"late", "2", 11});
  REQUIRE(world->brushes.size() == 1);
  const std::span<const RawFace> faces = world->brushes[0].faces;
  REQUIRE(faces.size() == 2);
  CHECK(faces[0].source.text == "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) {grate 0 0 0 1 1");
  CHECK(faces[1].source.text == "( 1 0 0 ) ( 1 0 1 )\n  ( 1 1 0 ) stone 0 0 0 1 1");
  CHECK(faces[1].source.location.line == 7);
  CHECK(faces[1].source.location.column == 3);
}

TEST_CASE("the reader goes no further than asked") {
  EntityReader reader(two_entities, {.skip_faces = true});
  CHECK(reader.next()->brushes[0].faces.empty());
  CHECK(reader.next()->source.text == R"({ "classname" "light" })");
  CHECK(reader.diagnostics().empty());
  CHECK(reader.next() == nullptr);
  CHECK(test::summary(reader.diagnostics()) == "unexpected-token@14");
  CHECK(reader.next() == nullptr);
}

TEST_CASE("without recovery the reader never yields a broken entity") {
  const std::string_view cut = two_entities.substr(0, 130);
  CHECK(EntityReader(cut).next() == nullptr);
  EntityReader recovering(cut, {.recover = true});
  const RawEntity* world = recovering.next();
  REQUIRE(world != nullptr);
  CHECK(world->brushes.empty());
}

TEST_CASE("other formats are refused as what they are") {
  using namespace std::string_view_literals;
  const auto says = [](std::string_view bytes, std::string_view code, std::string_view word) {
    const std::string refusal = refusal_of(bytes);
    INFO(refusal);
    CHECK(refusal.starts_with(code));
    CHECK(refusal.find(word) != std::string::npos);
  };
  says("\x1D\0\0\0\x7C\0\0\0"sv, "not-a-map", "BSP");
  says("IBSP\x2E\0\0\0"sv, "not-a-map", "BSP");
  says("\xCD\xCC\x0C\x40RMF\0"sv, "not-a-map", "RMF");
  says("JHMFy\0\0\0"sv, "not-a-map", "JMF");
  says("versioninfo\r\n{\r\n\t\"editorversion\" \"400\"\r\n}", "not-a-map", "VMF");
  says(R"({"version":3,"sources":["a.js"],"mappings":"AAAA"})", "not-a-map", "source map");
  says("\xEF\xBB\xBF{\n  \"version\" : 3 }", "not-a-map", "source map");
  says("\nMemory Configuration\n\nName Origin Length\n", "not-a-map", "linker map");
  says(" game\n\n Preferred load address is 00400000\n", "not-a-map", "linker map");
  says("{\0\n\0}\0"sv, "bad-encoding", "byte-order mark");
  says("\xFF\xFE{\0}"sv, "bad-encoding", "cut off");
  says("\xFF\xFE\0\0{\0\0\0"sv, "bad-encoding", "UTF-32");
}
