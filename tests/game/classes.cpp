#include "support/test.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/entity_classes.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// A build without pugixml reads no .ent file.
bool can_read(std::string_view name) { return QUAKEMAP_READS_ENT != 0 || !name.ends_with(".ent"); }

constexpr std::string_view fgd_text = R"(// A comment with a " in it.
@baseclass size(-16 -16 0, 16 16 56) color(255 0 0) = Monster [
  health(integer) : "Health" : 100
  spawnflags(Flags) = [ 1 : "Ambush" : 0  4 : "Starts Asleep" : 1 ]
]
@PointClass base(Monster, Named) flags(Angle) halfgridsnap
  model({{ spawnflags & 2 -> { "path": ":big.mdl", "skin": 1 }, kind == "odd" -> file, 'small.mdl' }})
  = ogre : "An " + "ogre" : "https://example.invalid/ogre"
[
  health (integer) : "Health" : 200 : "Two
lines // and no comment"
  speed(float) readonly : "Speed" : : "No default"
  tint(color255) : "Tint" : "0 255 0"
  note(string) : "Note" :
  input Kill(void) : "Removes it"
  kind(choices) : "Kind" : "plain" = [ "plain" : "Plain" "odd" : "Odd" : "With help" -1 : "None" ]
  spawnflags(flags) = [ 1 : "Waits" : 0  2 : "Big" : 0 ]
]
@BaseClass = Named [ id(target_source) friend(target_destination) ]
@SolidClass base() = ogre []
)";

constexpr std::string_view def_text = R"(/*QUAKED Monster
{ choice "kind" ( (0,"Plain") (1,"Odd") ); }
*/
// /*QUAKED old (1 0 0) ?
/*QUAKED ogre (1 .5 0)(-16 -16 0) (16 16 56) AMBUSH x - BIG
{
  base("Monster");
  model({ "path": ":ogre.mdl" });
}
It's an ogre.
"health" Default 200
*/
/*QUAKED door (0 .5 .8) ? START_OPEN
speed : how fast
model="door.md3"*/
)";

constexpr std::string_view ent_text = R"(<?xml version="1.0"?>
<classes>
<!-- <point name="old"></point> -->
<point name="ogre" color="1 .5 0" box="-16 -16 0 16 16 56" model="ogre.md3">
An ogre &amp; more.
<real key="health" name="Health" value="200">Hit points.</real>
<kinds key="kind" name="Kind" value="1"/>
<target key="friend" name="Friend"/>
<flag key="BIG" name="Is big" bit="3"/>
</point>
<group name="door" color="0 0 1"></group>
<list name="kinds"><item name="Plain" value="0"/><item name="Odd" value="1"/></list>
</classes>
)";

std::string names_in(const EntityClasses& classes) {
  std::string names;
  for (const EntityClass& known : classes.all()) {
    names += std::string(known.name) + '@' + std::to_string(known.line) + ' ';
  }
  return names;
}

EntityClasses sound_classes(std::string_view text, std::string_view name) {
  const Result<EntityClasses> classes = parse_entity_classes(text, name);
  CHECK(format_diagnostics(classes.diagnostics(), "") == no_fault);
  return must(classes);
}

Map ogre_with(const std::string& keys) {
  return must(compiled::parse("{\n\"classname\" \"ogre\"\n" + keys + "\n}"));
}

} // namespace

TEST_CASE("an FGD's class has its own keys and then its bases'") {
  const EntityClasses classes = sound_classes(fgd_text, "game.FGD");
  const EntityClass& ogre = *classes.find("ogre", ClassKind::point);
  std::string keys;
  for (const KeyDefinition& key : ogre.keys) keys += std::string(key.name) + ' ';
  CHECK(keys == "health speed tint note kind spawnflags id friend ");
  CHECK(ogre.description == "An ogre");
  CHECK(ogre.color == Vec3{1, 0, 0});
  CHECK(ogre.find("health")->help == "Two\nlines // and no comment");
  std::string flags;
  for (const KeyFlag& flag : ogre.find("spawnflags")->flags) flags += std::string(flag.label) + ',';
  CHECK(flags == "Waits,Big,Starts Asleep,");

  const Map map = must(compiled::parse("{\n\"classname\" \"ogre\"\n" + cube_text("a") + "}"));
  CHECK(classes.typed(map.entities()[0]).definition->kind == ClassKind::solid);
  CHECK(classes.typed(map.entities()[0]).box().max == Vec3{8, 8, 8});
}

TEST_CASE("a typed value is given, missing or bad, and falls back on its default") {
  const EntityClasses classes = sound_classes(fgd_text, "game.fgd");
  const Map map = ogre_with(R"("health" "1,5" "speed" "2.5" "note" "Yes")");
  const TypedEntity ogre = classes.typed(map.entities()[0]);
  CHECK(ogre.integer("health").value == 200);
  CHECK(ogre.integer("health").state == ValueState::bad);
  CHECK(ogre.number("speed").value == 2.5);
  CHECK(ogre.number("speed").state == ValueState::given);
  CHECK(ogre.integer("speed").value == std::nullopt);
  CHECK(ogre.color("tint").value == Vec3{0, 1, 0});
  CHECK(ogre.color("tint").state == ValueState::missing);
  CHECK(ogre.boolean("note").value == true);
  CHECK(ogre.choice("kind").value == "Plain");
  CHECK(ogre.flags().value == 4U);
  CHECK(ogre.flag("starts_asleep") == true);
  CHECK(ogre.flag("big") == false);
  CHECK(ogre.flag("small") == std::nullopt);
  CHECK(ogre.box().max == Vec3{16, 16, 56});

  CHECK(ogre.source.read("health", parse_integer).value == std::nullopt);
  CHECK(ogre.source.read("tint", parse_color).state == ValueState::missing);
  CHECK(ogre.source.boolean("speed") == std::nullopt);
  CHECK(parse_integer("-3.0") == -3);
  CHECK(parse_integer("9007199254740993") == std::nullopt);
}

TEST_CASE("an entity's keys choose its model") {
  const EntityClasses classes = sound_classes(fgd_text, "game.fgd");
  const auto model_with = [&classes](const std::string& keys) {
    const Map map = ogre_with(keys);
    return classes.typed(map.entities()[0]).model();
  };
  CHECK(model_with("") == "small.mdl");
  CHECK(model_with(R"("spawnflags" "3")") == "big.mdl");
  CHECK(model_with(R"("kind" "odd" "file" "own.glb")") == "own.glb");
}

TEST_CASE("a .def and a .ent give the same ogre") {
  const bool is_def = GENERATE(true, false);
  if (!is_def && !can_read("a.ent")) return;
  const EntityClasses classes =
      is_def ? sound_classes(def_text, "a.def") : sound_classes(ent_text, "a.ent");
  CHECK(names_in(classes) == (is_def ? "Monster@1 ogre@5 door@13 " : "ogre@4 door@11 "));
  const Map map = ogre_with(R"("spawnflags" "8" "kind" "1.0")");
  const TypedEntity ogre = classes.typed(map.entities()[0]);
  CHECK(ogre.flag("BIG") == true);
  CHECK(ogre.choice("kind").value == "Odd");
  CHECK(ogre.box().min == Vec3{-16, -16, 0});
  CHECK(ogre.definition->color == Vec3{1, 0.5, 0});
  CHECK(ogre.model() == (is_def ? "ogre.mdl" : "ogre.md3"));
  CHECK(ogre.definition->find("health")->help == (is_def ? "Default 200" : "Hit points."));
  CHECK(classes.find("door", ClassKind::solid) != nullptr);
}

TEST_CASE("a class's links become the level's") {
  const EntityClasses classes = sound_classes(fgd_text, "game.fgd");
  const Map map = must(compiled::parse(R"({ "classname" "ogre" "id" "grumpy" }
{ "classname" "ogre" "friend" "grumpy" }
{ "classname" "ogre" "friend" "grumyp" })"));
  const Result<Level> level = compiled::build_level(map, {.rules = classes.link_rules()});
  CHECK(level->entities()[1].links[0].targets[0] == 0);
  REQUIRE(summary(level.diagnostics()) == "dangling-target@3");
  CHECK(level.diagnostics()[0].message.ends_with("did you mean 'grumpy'?"));
}

TEST_CASE("damage costs only the class that holds it") {
  const auto read = [](const std::string& text, std::string_view name) {
    const Result<EntityClasses> classes = parse_entity_classes(text, name);
    return names_in(must(classes)) + summary(classes.diagnostics());
  };
  const auto fgd = [&read](const std::string& damaged) {
    return read("@PointClass = a []\n" + damaged + "\n@PointClass = z : \"Last\" []", "a.fgd");
  };
  CHECK(fgd("@PointClass = b : \"open []") == "a@1 z@3 unclosed-string@2");
  CHECK(fgd("@PointClass = b [ key(string)") == "a@1 z@3 unexpected-token@3");
  CHECK(fgd("@PointClass size(1 2 3 = b []") == "a@1 z@3 missing-brace@2");
  CHECK(fgd("@PointClas = b []") == "a@1 z@3 bad-class@2");
  CHECK(fgd("]") == "a@1 z@3 unexpected-token@2");
  CHECK(fgd("@PointClass base(b, A, none) = b []") ==
        "a@1 b@2 z@3 bad-class@2 bad-class@2 bad-class@2");
  CHECK(read("@BaseClass base(b) = a []\n@BaseClass base(a) = b []", "a.fgd") ==
        "a@1 b@2 bad-class@1 bad-class@2");
  CHECK(read("/*QUAKED a (0 0 0) (1 1) (2 2 2)*/\n/*QUAKED b (0 0 0) ?\n/*QUAKED c (0 0 0) ?*/",
             "a.def") == "b@2 c@3 bad-number@1 unclosed-comment@2");
  CHECK(read("<classes>\n<point name='a'><real></point>\n<group name='b'/>\n</classes>", "a.ent") ==
        (can_read("a.ent") ? "b@3 bad-xml@2" : "file-error@1"));
}

TEST_CASE("classes read alike however they are saved, and survive a cut at any byte") {
  for (const auto& [text, name] :
       {std::pair{fgd_text, "a.fgd"}, {def_text, "a.def"}, {ent_text, "a.ent"}}) {
    if (!can_read(name)) continue;
    const std::string names = names_in(sound_classes(text, name));
    for (const std::string& saved : saved_forms_of(text)) {
      CHECK(names_in(sound_classes(saved, name)) == names);
    }
    for (std::size_t size = 0; size < text.size(); ++size) {
      INFO(name << ' ' << size);
      REQUIRE(names.starts_with(names_in(must(parse_entity_classes(text.substr(0, size), name)))));
    }
  }
}

TEST_CASE("includes start from the including file, and stay in the first one's folder") {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "game/parts");
  write_text(folder / "far.fgd", "@PointClass = far []");
  write_text(folder / "game/main.fgd",
             "@include \"Parts\\A.fgd\"\n@include \"../far.fgd\"\n"
             "@include \"absent.fgd\"\n@BaseClass size(2 4 6) = Small []");
  write_text(folder / "game/parts/a.fgd", "@include \"b.fgd\"\n@include \"b.fgd\"");
  write_text(folder / "game/parts/b.fgd",
             "\n\n\n@include \"../main.fgd\"\n@PointClass base(Small) = b []");
  const Result<EntityClasses> classes = load_entity_classes(folder / "game/main.fgd");
  REQUIRE(summary(classes.diagnostics()) == "bad-include@4 bad-include@2 bad-include@3");
  CHECK(classes.diagnostics()[0].file.ends_with("b.fgd"));
  CHECK(names_in(*classes) == "b@5 Small@4 ");
  CHECK(classes->find("b", ClassKind::point)->box->max == Vec3{1, 2, 3});
  CHECK_FALSE(load_entity_classes(folder / "absent.fgd"));
}

TEST_CASE("inheritance and includes have limits") {
  std::string chain = "@BaseClass = c0 [ k(string) ]\n";
  for (int i = 1; i < 100; ++i) {
    chain += "@BaseClass base(c" + std::to_string(i - 1) + ") = c" + std::to_string(i) + " []\n";
  }
  CHECK(parse_entity_classes(chain, "a.fgd"));
  const Result<EntityClasses> refused = parse_entity_classes(chain, "a.fgd", {.max_keys = 1000});
  CHECK_FALSE(refused);
  CHECK(refused.diagnostics().back().code == Code::limit_exceeded);

  const auto endless = [](std::string_view) { return Result<std::string>("@include \"a/b.fgd\""); };
  const Result<EntityClasses> deep =
      parse_entity_classes(*endless(""), "a.fgd", {.include = endless});
  CHECK(summary(deep.diagnostics()) == "limit-exceeded@1");
}

TEST_CASE("real entity files give their counts") {
  NEEDS_REFERENCE_FILES();
  std::size_t files = 0;
  for (const auto& row : read_table(reference_file("game-files/expected.tsv"))) {
    const std::filesystem::path path = reference_file("game-files/" + row[0]);
    if (!is_entity_class_file(path)) continue;
    INFO(row[0]);
    ++files;
    const Result<EntityClasses> classes = load_entity_classes(path, {.follow_includes = false});
    CHECK(has_errors(classes.diagnostics()) == !can_read(row[0]));
    if (!can_read(row[0])) continue;
    std::array<int, 3> counts{};
    for (const EntityClass& known : classes->all())
      ++counts.at(static_cast<std::size_t>(known.kind));
    CHECK(counts == std::array{std::stoi(row[2]), std::stoi(row[3]), std::stoi(row[4])});
  }
  CHECK(files >= 12);
  const auto whole =
      load_entity_classes(reference_file("game-files/fgd/quake2-rerelease/Quake2.fgd"));
  CHECK(whole->all().size() == 209 + 38 + 21);
}

TEST_CASE("the liberties that real files take") {
  const EntityClasses fgd = sound_classes(R"(@Main = [ palette(string) : "x" ]
@PointClass studio("a.md3", "ring.md3") = ogre : "No brackets"
@PointClass metadata { tool = "x" } = b [ k(float) [ group = "G" ] : "Say \"so\"" : 2 : "c:\" ])",
                                          "a.fgd");
  const Map map = ogre_with("");
  CHECK(fgd.typed(map.entities()[0]).model() == "a.md3");
  CHECK(fgd.all()[1].keys.at(0).default_value == "2");
  CHECK(sound_classes("/*QUAKED fog (0 0 0) (? ? ?) (? ? ?)*/", "a.def")
            .find("fog", ClassKind::solid));
}
