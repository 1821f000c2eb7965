// Edits of TrenchBroom's layers and groups.

#include "common.hpp"

#include <fmt/format.h>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// Entities 1 to 8, from line 4: a layer that holds a room, which holds a lamp and two linked
/// booths with a door each; and a lamp outside. The layer and the room have the same id.
Map nested_groups() {
  const auto group = [](int id, const std::string& more) {
    return fmt::format(R"({{ "classname" "func_group" "_tb_type" "_tb_group" "_tb_id" "{}" {} }})"
                       "\n",
                       id, more);
  };
  const auto door = [](int parent) {
    return fmt::format(R"({{ "classname" "func_door" "_tb_group" "{}")"
                       "\n{}}}\n",
                       parent, cube());
  };
  return must(parse(
      world("") +
      R"({ "classname" "func_group" "_tb_type" "_tb_layer" "_tb_id" "1" "_tb_layer_sort_index" "0" })"
      "\n" +
      group(1, R"("_tb_layer" "1" "_tb_linked_group_id" "{room}")"
               "\n" +
                   cube()) +
      R"({ "classname" "light" "origin" "8 0 0" "_tb_group" "01" })"
      "\n" +
      group(7, R"("_tb_group" "1" "_tb_linked_group_id" "{booth}")") + door(7) +
      group(
          3,
          R"("_tb_group" "1" "_tb_linked_group_id" "{booth}" "_tb_transformation" "1 0 0 100 0 1 0 0 0 0 1 0 0 0 0 1")") +
      door(3) +
      R"({ "classname" "light" "origin" "8 0 0" })"
      "\n"));
}

template <class Edit> Result<Map> edit_groups(Edit edit) {
  Edits edits(nested_groups());
  edit(edits, edits.map().entities());
  return apply_edits(edits);
}

/// One key of every entity, with a dash where it is missing.
std::string column_of(const Map& map, std::string_view key) {
  std::string text;
  for (const Entity entity : map.entities()) text.append(entity.value(key).value_or("-")) += '|';
  return text;
}

Vec3 corner_of(Entity entity) { return must(build_polyhedron(entity.brushes()[0])).bounds().min; }

/// A key of a brush entity after a quarter turn to the left.
std::string heading_after_turn(const std::string& properties, std::string_view key = "angle") {
  Edits edits(must(parse("{\n" + properties + '\n' + cube() + "}\n")));
  edits.transform(edits.map().entities()[0], rotation({0, 0, 1}, 90));
  return column_of(must(apply_edits(edits)), key);
}

} // namespace

TEST_CASE("a layer or group moves with all that is in it") {
  const std::size_t top = GENERATE(1U, 2U);
  const Result<Map> map = edit_groups([top](Edits& edits, EntityRange all) {
    edits.transform_group(all[top], translation({0, 0, 5}) * rotation({0, 0, 1}, 90));
  });
  CHECK(summary(map.diagnostics()).empty());
  CHECK(column_of(*map, "origin") == "-|-|-|0 8 5|-|-|-|-|8 0 0|");
  for (const std::size_t i : {2U, 5U, 7U}) CHECK(corner_of(map->entities()[i]) == Vec3{-64, 0, 5});
  CHECK(map->entities()[7].value("angle") == "90");
  CHECK(map->entities()[4].value("_tb_transformation") == "0 -1 0 0 1 0 0 0 0 0 1 5 0 0 0 1");
  CHECK(map->entities()[6].value("_tb_transformation") == "0 -1 0 0 1 0 0 100 0 0 1 5 0 0 0 1");
}

TEST_CASE("a group is removed with all that is in it") {
  const Result<Map> booth =
      edit_groups([](Edits& edits, EntityRange all) { edits.remove_group(all[4]); });
  CHECK(summary(booth.diagnostics()).empty());
  CHECK(column_of(*booth, "_tb_group") == "-|-|-|01|1|3|-|");
  const Result<Map> layer = edit_groups([](Edits& edits, EntityRange all) {
    edits.copy_group(all[4], translation({9, 0, 0}));
    edits.remove_group(all[1]);
  });
  CHECK(column_of(*layer, "classname") == "worldspawn|light|");
}

TEST_CASE("a copied group has new ids, and stays in its layer") {
  const Result<Map> map = edit_groups(
      [](Edits& edits, EntityRange all) { edits.copy_group(all[2], translation({256, 0, 0})); });
  CHECK(summary(map.diagnostics()).empty());
  CHECK(map->bytes().starts_with(nested_groups().bytes()));
  CHECK(column_of(*map, "_tb_id").ends_with("|8|-|9|-|10|-|"));
  CHECK(column_of(*map, "_tb_group").ends_with("|-|8|8|9|8|10|"));
  CHECK(column_of(*map, "_tb_layer").ends_with("|1|-|-|-|-|-|"));
  CHECK(column_of(*map, "_tb_linked_group_id").ends_with("|-|-|{booth}|-|{booth}|-|"));
  CHECK(map->entities()[13].value("_tb_transformation") == "1 0 0 356 0 1 0 0 0 0 1 0 0 0 0 1");
  CHECK(corner_of(map->entities()[14]) == Vec3{256, 0, 0});
  CHECK(map->entities()[14].brushes()[0].faces()[5].uv({256, 0, 64}) == Vec2{});

  const Map layers =
      must(edit_groups([](Edits& edits, EntityRange all) { edits.copy_group(all[1], {}); }));
  CHECK(layers.entities()[9].value("_tb_layer_sort_index") == "1");
  CHECK(layers.entities()[10].value("_tb_layer") == layers.entities()[9].value("_tb_id"));
}

TEST_CASE("edits of groups see the edits before them and not those after") {
  const Map map = must(edit_groups([](Edits& edits, EntityRange all) {
    edits.transform_group(all[4], translation({1, 0, 0}));
    edits.set_texture(all[5].brushes()[0].faces()[5], "new");
    edits.set_property(all[8], "_tb_group", "7");
    edits.copy_group(all[4], translation({10, 0, 0}));
    edits.transform_group(all[2], translation({100, 0, 0}));
    edits.transform_group(all[4], translation({1000, 0, 0}));
  }));
  CHECK(corner_of(map.entities()[5]).x == 1101);
  CHECK(corner_of(map.entities()[10]).x == 111);
  CHECK(map.entities()[10].brushes()[0].faces()[5].texture() == "new");
  CHECK(column_of(map, "origin").ends_with("|1108 0 0|-|-|118 0 0|"));
}

TEST_CASE("the plain edits keep to one entity, and warn of the members that they leave") {
  const auto problems = [](auto edit) { return summary(edit_groups(edit).diagnostics()); };
  const Transform up = translation({0, 0, 8});
  const Result<Map> moved =
      edit_groups([&](Edits& e, EntityRange all) { e.transform(all[2], up); });
  CHECK(summary(moved.diagnostics()) == "stranded-members@5");
  CHECK(corner_of(moved->entities()[5]) == Vec3{});
  CHECK(problems([](Edits& e, EntityRange all) { e.remove(all[1]); }) == "stranded-members@4");
  CHECK(problems([](Edits& e, EntityRange all) { e.set_property(all[2], "_tb_id", "50"); }) ==
        "stranded-members@5");
  CHECK(problems([](Edits& e, EntityRange all) { e.add(definition_of(all[2])); }) ==
        "stranded-members@0");

  CHECK(problems([&](Edits& e, EntityRange all) {
          for (const Entity entity : all) e.transform(entity, up);
        }).empty());
  CHECK(problems([](Edits& e, EntityRange all) {
          e.remove(all[4]);
          e.set_property(all[5], "_tb_group", "1");
        }).empty());
  CHECK(problems([](Edits& e, EntityRange all) { e.remove_group(all[0]); }) ==
        "invalid-argument@0");
}

TEST_CASE("a group that is inside itself is moved once") {
  Edits edits(
      must(parse(world("") +
                 R"({ "classname" "func_group" "_tb_type" "_tb_group" "_tb_id" "1" "_tb_group" "1")"
                 "\n" +
                 cube() + "}\n")));
  edits.transform_group(edits.map().entities()[1], translation({8, 0, 0}));
  CHECK(corner_of(must(apply_edits(edits)).entities()[1]).x == 8);
}

TEST_CASE("turning a door turns the way that it moves") {
  CHECK(heading_after_turn(R"("classname" "func_door")") == "90|");
  CHECK(heading_after_turn(R"("classname" "func_button" "angle" "270")") == "0|");
  CHECK(heading_after_turn(R"("classname" "func_door" "angle" "-1")") == "-1|");
  CHECK(heading_after_turn(R"("classname" "func_door" "angles" "0 0 0")", "angles") == "0 90 0|");
  CHECK(heading_after_turn(R"("classname" "func_door" "angle" "90" "angles" "0 0 0")", "angles") ==
        "0 0 0|");
  CHECK(heading_after_turn(R"("classname" "func_wall")") == "-|");
  CHECK(heading_after_turn(R"("classname" "trigger_push" "angle" "270")") == "360|");
  CHECK(heading_after_turn(R"("classname" "trigger_once" "angle" "0")") == "0|");
}
