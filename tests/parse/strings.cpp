#include "support/test.hpp"

#include <quakemap/parse/entity_reader.hpp>

using namespace quakemap;

namespace {

/// The first entity's properties as <key=value>, then any diagnostics.
std::string pairs_in(std::string_view text) {
  EntityReader reader(text, {.recover = true});
  std::string found;
  if (const RawEntity* entity = reader.next()) {
    for (const Property& p : entity->properties)
      found += '<' + std::string(p.key) + '=' + std::string(p.value) + '>';
  }
  return found + test::summary(reader.diagnostics());
}

} // namespace

TEST_CASE("values hold anything") {
  CHECK(pairs_in(R"({ "a" "x // y /* z" "b" "{ } ; #" "" "" })") ==
        "<a=x // y /* z><b={ } ; #><=>");
  CHECK(pairs_in("{ \"a\" \"one\r\ntwo\n\" \"b\" \"c\" }") == "<a=one\r\ntwo\n><b=c>");
  const std::string bytes = std::string("\xD2\x90\xFF\x01", 4) + '\0' + std::string(70000, 'x');
  CHECK(pairs_in("{ \"a\" \"" + bytes + "\" }") == "<a=" + bytes + '>');
}

TEST_CASE("a backslash before a quote ends a path or escapes the quote") {
  CHECK(pairs_in("{\n\"a\" \"c:\\wads\\\"\n\"b\" \"c\"\n}") == R"(<a=c:\wads\><b=c>)");
  CHECK(pairs_in("{\r\n\"a\" \"c:\\\"  \r\n}") == R"(<a=c:\>)");
  CHECK(pairs_in(R"({ "a" "c:\wads\" "b" "d:\" })") == R"(<a=c:\wads\><b=d:\>)");
  CHECK(pairs_in(R"({"a" "c:\"}{"b" "c"})") == R"(<a=c:\>)");
  CHECK(pairs_in("{ \"a\" \"c:\\\" // note\n}") == R"(<a=c:\>)");
  CHECK(pairs_in(R"({ "a" "c:\\" "b" "c" })") == R"(<a=c:\\><b=c>)");
  for (const std::string value :
       {R"(a \"b\" c)", R"(\"b\")", R"(\"a\" \"b\" )", R"({ \"k\": \"v\" })", R"(\"x\" #1)"}) {
    CHECK(pairs_in("{\n\"k\" \"" + value + "\"\n}") == "<k=" + value + '>');
    CHECK(pairs_in("{ \"k\" \"" + value + "\" \"b\" \"c\" }") == "<k=" + value + "><b=c>");
  }
}

TEST_CASE("a file with a Version header has no escapes") {
  CHECK(pairs_in(R"(Version 2 { "a" "x\""b" "c" })") == R"(<a=x\><b=c>)");
}

TEST_CASE("a broken pair is blamed on its own line and costs no other") {
  CHECK(pairs_in("{\n\"a\" \"x\n\"b\" \"y\"\n}") == "<b=y>unclosed-string@2");
  CHECK(pairs_in("{\n\"a\"\n\"b\" \"y\"\n\"c\" \"z\"\n}") == "<b=y><c=z>missing-value@2");
  CHECK(pairs_in("{\n\"a\" x\n\"b\" \"y\"\n}") == "<b=y>unexpected-token@2");
  CHECK(pairs_in("{\n\"a\"\n\"x\"\n\"b\"\n\"y\"\n}") == "<a=x><b=y>");
}

TEST_CASE("an entityDef is flattened to properties") {
  CHECK(
      pairs_in(
          "Version 7\nHierarchyVersion 1\nentity{ entityDef lamp_1 { inherit = \"light\"; // note\n"
          "edit = { at = { x = -1.5; } list = ! { item[0] = \"a;b\"; } on = true; } } }") ==
      "<entityDef=lamp_1><inherit=light><edit.at.x=-1.5><edit.list.item[0]=a;b><edit.on=true>");
}
