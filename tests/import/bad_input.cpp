#include "import/helpers.hpp"

#include <filesystem>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Result<Map> import_text(std::string_view name, std::string_view text,
                        const ImportOptions& options = {}) {
  const TemporaryFolder folder;
  write_text(folder / name, text);
  return import_map(folder / name, options);
}

std::string bzw_faults(std::string_view text) {
  return summary(import_text("a.bzw", text).diagnostics());
}

std::string lvl_faults(const std::string& inside) {
  return summary(import_text("a.LVL", "<level id='a'>\n" + inside + "\n</level>").diagnostics());
}

void check_refused(const Result<Map>& map, std::string_view limit) {
  INFO(limit);
  REQUIRE(!map);
  CHECK(map.diagnostics().back().code == Code::limit_exceeded);
  CHECK(map.diagnostics().back().location.line > 0);
  CHECK(map.diagnostics().back().message.find(limit) != std::string::npos);
}

/// Places `leaf` 2^levels times.
std::string doubling_groups(int levels, const std::string& leaf) {
  std::string text = "define 0\n" + leaf + "enddef\n";
  for (int i = 1; i <= levels; ++i) {
    const std::string group = "group " + std::to_string(i - 1) + "\nend\n";
    text.append("define ")
        .append(std::to_string(i))
        .append("\n")
        .append(group)
        .append(group)
        .append("enddef\n");
  }
  return text + "group " + std::to_string(levels) + "\nend\n";
}

} // namespace

TEST_CASE("a bad object or line of a world is a located warning") {
  CHECK(bzw_faults("box\nsize 1 0 1\nend") == "bad-object@1");
  CHECK(bzw_faults("box\nsize 1,5 1 1\nend") == "bad-number@2");
  CHECK(bzw_faults("box\nsize nan 1\nend") == "bad-number@2");
  CHECK(bzw_faults("box\nsize 1e300 1e300 1\nscale 1e300 1 1\nend") == "bad-object@1");
  CHECK(bzw_faults("") == "empty-map@1");
  CHECK(bzw_faults("bxo\nsize 1 1 1\nend") == "unknown-block@1");
  CHECK(bzw_faults("box\nsise 1 1 1\nend") == "unknown-block@2");
  CHECK(bzw_faults("box\nmatref late\nxform 7\nend") == "bad-reference@2 bad-reference@3");
  CHECK(bzw_faults("box\npos 600 0 0\nend") == "large-level@1");
  CHECK(bzw_faults("arc\ndivisions 2\nend\narc\nratio 2\nend") == "bad-object@1 bad-object@4");
  CHECK(bzw_faults("tetra\nvertex 0 0 0\nend") == "bad-object@1");
  CHECK(bzw_faults("mesh\nface\nvertices 0 1 -9\nendface\nend") == "bad-object@1");
  CHECK(bzw_faults("link\nfrom 0\nto 1\nend") == "bad-reference@1");
  CHECK(bzw_faults("group none\nend") == "bad-reference@1");
  CHECK(bzw_faults("define a\nenddef\ndefine a\nenddef") == "bad-reference@3");

  const Result<Map> loop =
      import_text("a.bzw", "define a\nbox\nend\ngroup a\nend\nenddef\ngroup a\nend");
  CHECK(summary(loop.diagnostics()) == "bad-reference@4");
  CHECK(loop.diagnostics()[0].excerpt == "group a");
  CHECK(loop->brushes().size() == 6);
}

TEST_CASE("a bad part of a level is located") {
  CHECK(lvl_faults("<block><vertex x='1' y='1'/></block>") == "bad-object@2");
  CHECK(lvl_faults("<block><vertex x='1e300' y='1'/></block>") == "bad-object@2");
  CHECK(lvl_faults("<zone/>") == "bad-object@2");
  CHECK(lvl_faults("<limits left='60'/>") == "bad-object@2");
  CHECK(lvl_faults("<limits left='-200'/>") == "large-level@2");
  const std::string triangle =
      "<block><vertex x='0' y='0'/><vertex x='1' y='0'/><vertex x='0' y='1'/>";
  CHECK(lvl_faults(triangle + "\n<Vertex x='1' y='1'/></block>") == "unknown-block@3");
  CHECK(lvl_faults(triangle + "\n<vertex x='0'/></block>") == "bad-number@3");
  CHECK(lvl_faults(triangle + "<usetexture id='LongerThanQuakeAllows'/></block>").empty());
  CHECK(lvl_faults("</level>\n<level>") == "unknown-block@3");
  CHECK(lvl_faults("<vertex/>") == "unknown-block@2");
  CHECK(lvl_faults("<block>\n</entity>") == "bad-xml@3");
  CHECK(summary(parse_xmoto("\n<html/>").diagnostics()) == "bad-xml@2");
  CHECK(summary(parse_xmoto("").diagnostics()) == "bad-xml@1");

  const Result<XMotoLevel> level =
      parse_xmoto("<level id='a'><limits left='--1' right='1,5' top='-12.29:9'/></level>");
  CHECK(summary(level.diagnostics()) == "bad-number@1 bad-number@1 bad-number@1");
  CHECK(Vec3{level->limits.left, level->limits.right, level->limits.top} == Vec3{0, 1, -12.29});
}

TEST_CASE("a level cut off anywhere fails and recovery keeps its start") {
  const std::string text = read_text(sample("foreign/hills.lvl"));
  for (std::size_t size = 0; size + 2 < text.size(); size += 7)
    REQUIRE(!parse_xmoto(text.substr(0, size)));
  const Result<Map> map =
      import_text("a.lvl", text.substr(0, text.find("<block id=\"ring")), {.recover = true});
  CHECK(has_errors(map.diagnostics()));
  CHECK(textures_of(*map) == "Bricks Dirt Grass default ");
}

TEST_CASE("line ends and encodings do not change the map") {
  const std::string name = GENERATE("hills.lvl", "showroom.bzw");
  const TemporaryFolder folder;
  std::filesystem::copy(sample("foreign"), folder.path());
  const std::string plain = read_text(folder / name);
  std::string windows = "\xEF\xBB\xBF";
  std::string mac;
  std::string wide = "\xFF\xFE";
  for (const char c : plain) {
    windows += c == '\n' ? "\r\n" : std::string(1, c);
    mac += c == '\n' ? '\r' : c;
    wide += {c, '\0'};
  }
  const Map expected = must(import_map(folder / name));
  for (const std::string& variant : {windows + '\x1A', mac, wide}) {
    write_text(folder / name, variant);
    const Map map = must(import_map(folder / name));
    CHECK(map.text() == expected.text());
  }
}

TEST_CASE("what would grow without bound is refused") {
  const auto world = [](const std::string& text) { return import_text("a.bzw", text); };
  check_refused(world(doubling_groups(60, "")), "max_objects");
  check_refused(world(doubling_groups(70, "")), "max_group_depth");
  check_refused(world(doubling_groups(30, "arc\nratio 0.5\nend\n")), "max_brushes");
  check_refused(world(doubling_groups(30, "sphere\nend\n")), "max_faces");
  check_refused(world(doubling_groups(10, "sign\ntext " + std::string(100000, 'a') + "\nend\n")),
                "max_property_bytes");
  check_refused(world(doubling_groups(10, "teleporter\nend\n") + "link\nfrom *\nto *\nend"),
                "max_link_tests");
  check_refused(world("sphere\ndivisions 1e30\nend"), "max_brush_faces");

  XMotoBlock star{.place = {{1, 1, 0}}};
  for (int i = 0; i < 1001; ++i) star.vertices.push_back({detail::direction_of(i * 179.0)});
  const Result<Map> tangle = to_map(XMotoLevel{.blocks = {star}});
  REQUIRE(!tangle);
  CHECK(tangle.diagnostics().back().code == Code::limit_exceeded);
  CHECK(!to_map(XMotoLevel{}, {.scale = 0}));
  CHECK(!to_map(BzwWorld{}, {.scale = -1}));
}

TEST_CASE("includes go through the callback and are limited") {
  CHECK(summary(parse_bzw("include a").diagnostics()) == "bad-include@1");
  const auto with = [](const BzwInclude& include) {
    return parse_bzw("\ninclude a", {.include = include}).diagnostics();
  };
  const auto faults = with([](std::string_view) { return std::string("box\n\nsize x\nend"); });
  CHECK(summary(faults) == "bad-number@2");
  CHECK(faults.at(0).message.starts_with("in 'a', line 3: "));
  CHECK(summary(with([](std::string_view) { return std::string("include a"); })) ==
        "bad-include@2");
  CHECK(summary(with([](std::string_view) { return std::string("box"); })) == "unexpected-end@2");
  CHECK(summary(with([](std::string_view name) { return "include a" + std::string(name); })) ==
        "limit-exceeded@2");
  const auto wide = with([](std::string_view name) {
    const std::string line = name.size() < 15 ? "include a" + std::string(name) + '\n' : "";
    return line + line + line;
  });
  CHECK(wide.at(0).message.find("max_includes") != std::string::npos);
}

TEST_CASE("dump_map includes only files under the world's folder") {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "world/parts");
  write_text(folder / "world/parts/near.bzw", "box\nend");
  write_text(folder / "far.bzw", "box\nend");
#ifndef _WIN32
  std::filesystem::create_symlink(folder / "far.bzw", folder / "world/link.bzw");
#endif
  const auto check = [&](const std::string& name) {
    write_text(folder / "world/main.bzw", "include " + name);
    return run("dump_map", {(folder / "world/main.bzw").string(), "--check"});
  };
  CHECK(check("parts\\near.bzw").exit_code == 0);
  for (const std::string& name :
       {std::string("../far.bzw"), (folder / "far.bzw").string(), std::string("link.bzw"),
        std::string("parts"), std::string("absent"), "file://" + (folder / "far.bzw").string()}) {
    const Outcome outcome = check(name);
    CHECK(outcome.exit_code == 1);
    CHECK(outcome.err.find("main.bzw:1:1: error: cannot include") != std::string::npos);
  }
  CHECK(run("dump_map", {(folder / "absent.lvl").string()}).exit_code == 2);
}

TEST_CASE("dump_map does not blame a level for a line of the map made from it") {
  const TemporaryFolder folder;
  const Outcome outcome = run("dump_map", {sample("foreign/hills.lvl").string(), "-o",
                                           (folder / "a.map").string(), "--to", "doom3"});
  CHECK(outcome.err.find("hills.lvl as a .map>:") != std::string::npos);
  CHECK(outcome.err.find("hills.lvl:") == std::string::npos);
}
