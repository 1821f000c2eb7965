#include "import/helpers.hpp"

using namespace quakemap;
using namespace quakemap::test;

TEST_CASE("keys are found within their own scope") {
  const BzwDocument document = must(parse_bzw_sections(R"(# A comment
Mesh
  matref a
  VERTEX 1 2 3  # stays
  face
    matref b
  endface
  drawinfo
    vertex 4 5 6
    sphere 0 0 0 1
    lod
      matref c
        sphere 0 0 0 2
      end
    end
  end
  normal 0 0 1
  vertex 7 8 9
end of the mesh
define pair
  box
  end
enddef
)"));
  REQUIRE(document.root.sections.size() == 2);
  CHECK(document.root.sections_named("box").empty());
  CHECK(document.root.sections[1].header.value == "pair");
  CHECK(document.root.sections[1].sections_named("BOX").size() == 1);

  const BzwSection& mesh = *document.root.sections_named("mesh").at(0);
  std::string values;
  for (const BzwLine& line : mesh.lines_with({"normal", "vertex"})) (values += line.value) += '|';
  CHECK(values == "1 2 3  # stays|0 0 1|7 8 9|");
  CHECK(mesh.value("matref") == "a");
  CHECK(!mesh.value("sphere"));
  CHECK(mesh.sections.at(0).value("matref") == "b");
  CHECK(mesh.sections.at(0).lines_before == 2);
  const BzwSection& drawinfo = mesh.sections.at(1);
  CHECK(drawinfo.value("vertex") == "4 5 6");
  CHECK(drawinfo.sections.at(0).sections_named("matref").at(0)->value("sphere") == "0 0 0 2");
}

TEST_CASE("a caller can register an object type") {
  const char* text = "track\n name loop\n stop\n  box 1\n  end 2\n go\nendtrack\n";
  CHECK(!parse_bzw_sections(text));
  BzwReadOptions options;
  options.rules.push_back({"track", "endtrack"});
  options.rules.push_back({"stop", "go", {"track"}, true});
  const BzwDocument document = must(parse_bzw_sections(text, options));
  const BzwSection& track = document.root.sections.at(0);
  CHECK(track.known);
  CHECK(track.sections.at(0).value("box") == "1");
  CHECK(track.sections.at(0).value("end") == "2");
  const Map map = must(to_map(must(parse_bzw(text, options))));
  CHECK(entity_with(map, "classname", "bz_track").value("box") == "1");
}

TEST_CASE("misplaced and missing ends are located") {
  const auto read = [](std::string_view text) {
    const Result<BzwDocument> document = parse_bzw_sections(text, {.recover = true});
    CHECK(static_cast<bool>(parse_bzw_sections(text)) != has_errors(document.diagnostics()));
    return summary(document.diagnostics()) + ", " + std::to_string(document->root.sections.size());
  };
  CHECK(read("box\nend\nend\n") == "unexpected-token@3, 1");
  CHECK(read("box\nend\nbox\n size 1") == "unexpected-end@3, 2");
  CHECK(read("box\npyramid\nend") == "bad-object@1, 1");
  CHECK(read("mesh\nface\nend") == "bad-object@2, 1");
  CHECK(read("define a\nbox\nenddef") == "bad-object@2, 1");
  CHECK(read("define a\nend\nenddef") == "unexpected-token@2, 1");
  CHECK(read("define a\ndefine b\nenddef") == "unexpected-token@2, 2");
  CHECK(read("") == ", 0");
}
