// glTF, read back without tinygltf.

#include "levels.hpp"
#include "texture/make.hpp"

#include <quakemap/files/detail/binary.hpp>

#include <nlohmann/json.hpp>

#include <cstring>
#include <numbers>

using namespace quakemap;
using namespace quakemap::test;

namespace {

using Json = nlohmann::json;

struct Glb {
  explicit Glb(const std::string& bytes) {
    const std::size_t size = quakemap::detail::little_endian_at(bytes, 12);
    json = Json::parse(bytes.substr(20, size));
    binary = bytes.substr(std::min(bytes.size(), 28 + size));
  }

  [[nodiscard]] const Json& item(const char* list, const Json& index) const {
    return json.at(list).at(index.get<std::size_t>());
  }

  [[nodiscard]] const Json& named(const char* list, const std::string& name) const {
    for (const Json& found : json.at(list)) {
      if (found.at("name") == name) return found;
    }
    throw std::runtime_error(name + " is missing");
  }

  [[nodiscard]] std::string view(const Json& index) const {
    const Json& found = item("bufferViews", index);
    return binary.substr(found.value("byteOffset", 0U), found.at("byteLength"));
  }

  template <class T> [[nodiscard]] std::vector<T> values(const Json& index) const {
    const Json& accessor = item("accessors", index);
    const std::string bytes = view(accessor.at("bufferView"));
    const std::size_t stride =
        item("bufferViews", accessor.at("bufferView")).value("byteStride", sizeof(T));
    std::vector<T> result(accessor.at("count").get<std::size_t>());
    for (std::size_t i = 0; i < result.size(); ++i) {
      std::memcpy(&result[i], &bytes.at(accessor.value("byteOffset", 0U) + i * stride), sizeof(T));
    }
    return result;
  }

  [[nodiscard]] const Json& light(const std::string& name) const {
    return json.at("extensions")
        .at("KHR_lights_punctual")
        .at("lights")
        .at(named("nodes", name)
                .at("extensions")
                .at("KHR_lights_punctual")
                .at("light")
                .get<std::size_t>());
  }

  Json json;
  std::string binary;
};

Vec3 vec3_of(const Json& numbers) { return {numbers.at(0), numbers.at(1), numbers.at(2)}; }

Vec3 turned_by(const Json& node, Vec3 v) {
  const Json q = node.value("rotation", Json{0, 0, 0, 1});
  return v + 2 * cross(vec3_of(q), cross(vec3_of(q), v) + v * q.at(3).get<double>());
}

/// Every triangle's corners, each as twelve numbers.
std::vector<std::array<float, 12>> corners_of(const Glb& glb) {
  std::vector<std::array<float, 12>> corners;
  for (const Json& mesh : glb.json.at("meshes")) {
    for (const Json& primitive : mesh.at("primitives")) {
      const auto vertices =
          glb.values<std::array<float, 12>>(primitive.at("attributes").at("POSITION"));
      for (const std::uint16_t i : glb.values<std::uint16_t>(primitive.at("indices"))) {
        corners.push_back(vertices.at(i));
      }
    }
  }
  return corners;
}

} // namespace

TEST_CASE("a glb has a named node for each entity with its properties") {
  const Level level = awkward_level({.scale = 1.0 / 32});
  const Glb glb(must(export_glb(level)));
  for (std::size_t i = 0; i < level.entities().size(); ++i) {
    CHECK(glb.item("nodes", i).value("extras", Json::object()).size() ==
          level.entities()[i].source.properties().size());
  }
  CHECK(glb.named("nodes", "worldspawn").at("extras").at("message") ==
        "caf\xC3\xA9 \x1B[31m \\\"quoted\\\"");
  CHECK(vec3_of(glb.named("nodes", "door #1 / a").at("translation")) == Vec3{0.5, 1, -68.0 / 32});
  CHECK_FALSE(glb.named("nodes", "door #1 / a_2").contains("mesh"));
  const Json& start = glb.named("nodes", "info_player_start");
  CHECK(vec3_of(start.at("translation")) == Vec3{1, 1.25, -0.5});
  CHECK(near(turned_by(start, {1, 0, 0}), {0, 0, -1}, 1e-12));
  const Vec3 facing = level.find("misc_model")->direction;
  CHECK(near(turned_by(glb.named("nodes", "misc_model"), {1, 0, 0}),
             {facing.x, facing.z, -facing.y}, 1e-12));
}

TEST_CASE("a trigger in a glb carries its hulls") {
  const std::string text =
      world_text(box_text({0, 0, 0}, {8, 8, 8})) +
      entity_text("trigger_once", {},
                  box_text({32, 64, 0}, {96, 96, 32}) + box_text({32, 64, 32}, {64, 96, 128}));
  const Glb glb(must(export_glb(must(try_level(text, {.space = {.scale = 1.0 / 32}})))));
  CHECK(!glb.named("nodes", "worldspawn").contains("children"));
  const Json& trigger = glb.named("nodes", "trigger_once");
  const Json& hulls = glb.item("nodes", trigger.at("children").at(0)).at("extras").at("hulls");
  REQUIRE(hulls.size() == 2);
  REQUIRE(hulls[0].size() == 24);
  Bounds first;
  for (std::size_t i = 0; i < 24; i += 3) {
    first.add(vec3_of(trigger.at("translation")) +
              Vec3{hulls[0][i], hulls[0][i + 1], hulls[0][i + 2]});
  }
  CHECK(first == Bounds{{1, 0, -3}, {3, 1, -2}});
}

TEST_CASE("a glb's triangles enclose the brush and face outwards") {
  const Level level =
      level_of(must(parse(world_of(box_brush({0, 0, 0}, {64, 32, 16}, "a 0 0 0 1 1")))));
  const Glb glb(must(export_glb(level)));
  const Json& positions =
      glb.item("accessors", glb.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"]);
  CHECK(vec3_of(positions.at("min")) == Vec3{0, 0, -32});
  CHECK(vec3_of(positions.at("max")) == Vec3{64, 16, 0});
  const auto corners = corners_of(glb);
  const auto part = [&](std::size_t i, std::size_t at) {
    return Vec3{corners[i][at], corners[i][at + 1], corners[i][at + 2]};
  };
  double volume = 0;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const Vec3 area = cross(part(i + 1, 0) - part(i, 0), part(i + 2, 0) - part(i, 0));
    CHECK(normalized(area) == part(i, 3));
    volume += dot(area, part(i, 0));
  }
  CHECK(volume == 6 * 64 * 32 * 16);
}

TEST_CASE("a level in any space gives the same glb") {
  const Glb plain(must(export_glb(awkward_level())));
  const Glb other(must(
      export_glb(awkward_level({.up = Axis::minus_x,
                                .forward = Axis::z,
                                .handedness = GENERATE(Handedness::right, Handedness::left),
                                .winding = GENERATE(Winding::anticlockwise, Winding::clockwise),
                                .v_direction = VDirection::up}))));
  // Each triangle may start at another corner.
  const auto triangles = [](const Glb& glb) {
    auto corners = corners_of(glb);
    for (auto at = corners.begin(); at != corners.end(); at += 3)
      std::rotate(at, std::min_element(at, at + 3), at + 3);
    return corners;
  };
  CHECK((triangles(plain) == triangles(other)));
  for (const Json& node : plain.json.at("nodes")) {
    const Json& twin = other.named("nodes", node.at("name"));
    CHECK(near(vec3_of(node.value("translation", Json{0, 0, 0})),
               vec3_of(twin.value("translation", Json{0, 0, 0})), 1e-9));
    CHECK(near(turned_by(node, {1, 2, 3}), turned_by(twin, {1, 2, 3}), 1e-9));
  }
}

TEST_CASE("lights become KHR_lights_punctual") {
  constexpr double pi = std::numbers::pi;
  const Glb glb(must(export_glb(awkward_level({.scale = 1.0 / 32}))));
  const auto beam = [&](const std::string& name) {
    return turned_by(glb.named("nodes", name),
                     turned_by(glb.named("nodes", name + "_light"), {0, 0, -1}));
  };
  CHECK(glb.json["extensions"]["KHR_lights_punctual"]["lights"].size() == 5);
  CHECK(glb.light("worldspawn_light").at("type") == "directional");
  CHECK(near(glb.light("worldspawn_light").at("intensity"), pi, 1e-9));
  CHECK(near(beam("worldspawn"), {0, -1, 0}, 1e-9));

  const Json& point = glb.light("light_light");
  const double range = 255.0 / 32;
  CHECK(point.at("type") == "point");
  CHECK(near(point.at("range"), range, 1e-9));
  CHECK(near(point.at("intensity"), pi * range * range / 8, 1e-9));
  CHECK(near(vec3_of(point.at("color")), {1, 0.214, 0}, 1e-3));

  CHECK(near(glb.light("light_2_light").at("spot").at("outerConeAngle"), pi / 6, 1e-9));
  CHECK(near(beam("light_2"), {0, -0.5, -std::sqrt(0.75)}, 1e-9));
}

TEST_CASE("the courtyard's glb has its textures and its groups") {
  const TextureLibrary textures = courtyard_textures();
  std::vector<std::size_t> steps;
  const Result<std::string> bytes =
      export_glb(level_of(must(load(sample("courtyard.map")))),
                 {.textures = textures, .progress = [&](std::size_t done, std::size_t total) {
                    steps.push_back(total - done);
                  }});
  CHECK(summary(bytes.diagnostics()).empty());
  CHECK(steps == std::vector<std::size_t>{9, 8, 7, 6, 5, 4, 3, 2, 1, 0});
  const Glb glb(*bytes);
  REQUIRE(glb.json.at("materials").size() == 10);
  for (const Json& material : glb.json.at("materials")) {
    const std::string name = material.at("name");
    const Json& texture = glb.item(
        "textures", material.at("pbrMetallicRoughness").at("baseColorTexture").at("index"));
    CHECK(
        (must(decode_image(glb.view(glb.item("images", texture.at("source")).at("bufferView")))) ==
         *textures.image(name)));
    CHECK(material.value("alphaMode", "OPAQUE") == (name == "{grate" ? "MASK" : "OPAQUE"));
    CHECK(material.value("doubleSided", false) == (name == "*water"));
    CHECK(material.contains("extensions") == (name == "sky_dusk"));
  }
  CHECK(glb.named("nodes", "Colonnades").at("children").size() == 6);
}

TEST_CASE("each missing texture is one warning at its first face") {
  const Result<std::string> bytes = export_glb(awkward_level(), {.textures = courtyard_textures()});
  CHECK(summary(bytes.diagnostics()) ==
        "unsafe-path@11 missing-texture@19 missing-texture@35 missing-texture@55");
  const Diagnostic& first = bytes.diagnostics().at(0);
  CHECK(first.excerpt.substr(first.excerpt_offset, 8) == "../../up");
  CHECK(Glb(*bytes).json.at("images").size() == 3);
}

TEST_CASE("a missing palette is one warning for all textures") {
  const TemporaryFolder folder;
  write_text(folder / "a.wad", make_wad("WAD2", {{"a", make_miptex(16)}, {"b", make_miptex(16)}}));
  const Map map = must(parse(world_of(box_brush({0, 0, 0}, {8, 8, 8}, "a 0 0 0 1 1") +
                                      box_brush({16, 0, 0}, {24, 8, 8}, "b 0 0 0 1 1"))));
  const auto bytes =
      export_glb(level_of(map), {.textures = must(open_textures({.paths = {folder.path()}}))});
  CHECK(summary(bytes.diagnostics()) == "missing-texture@4");
}

TEST_CASE("Quake II glass is blended") {
  const Map map =
      must(parse(world_of(box_brush({0, 0, 0}, {8, 8, 8}, "e1u1/pane 0 0 0 1 1 2 16 0")),
                 {.game = Game::quake2}));
  const Json material = Glb(must(export_glb(level_of(map)))).named("materials", "e1u1/pane");
  CHECK(material.at("alphaMode") == "BLEND");
  CHECK(material.at("pbrMetallicRoughness").at("baseColorFactor").at(3) == 0.5);
}

TEST_CASE("a batch with many vertices has wide indices") {
  std::string brushes;
  for (int i = 0; i < 2731; ++i)
    brushes += box_brush({i * 2.0, 0, 0}, {i * 2.0 + 1, 1, 1}, "a 0 0 0 1 1");
  const Level level = level_of(must(parse(world_of(brushes))));
  const MeshBatch& batch = level.models()[0].mesh.batches.at(0);
  REQUIRE(batch.vertices.size() > 65535);
  const Glb glb(must(export_glb(level)));
  const Json& indices = glb.json["meshes"][0]["primitives"][0]["indices"];
  CHECK(glb.item("accessors", indices).at("componentType") == 5125);
  CHECK((glb.values<std::uint32_t>(indices) == batch.indices));
}

TEST_CASE("a level without brushes has no buffer") {
  const Glb glb(must(export_glb(level_of(must(parse(world_of("")))))));
  CHECK(glb.json.at("nodes").size() == 1);
  CHECK_FALSE(glb.json.contains("buffers"));
}

TEST_CASE("a glb's lit primitives name the lightmap of their own page") {
  const Map map = must(load(sample("courtyard.map")));
  const Level level = must(make_level(map, {.space = {.v_direction = VDirection::up},
                                            .collision = false,
                                            .lightmap_uvs = true,
                                            .atlas = {.luxel_size = 32, .page_size = 64}}));
  ExportOptions options;
  for (const AtlasPage page : level.atlas().pages) {
    const auto shade = static_cast<std::uint8_t>(options.lightmaps.size());
    options.lightmaps.push_back(
        {page.width, page.height, std::vector<std::uint8_t>(4 * page.width * page.height, shade)});
  }
  REQUIRE(options.lightmaps.size() > 2);
  const Glb glb(must(export_glb(level, options)));
  const Json& used = glb.json.at("extensionsUsed");
  CHECK(std::count(used.begin(), used.end(), "MOZ_lightmap") == 1);

  const std::vector<MeshBatch>& batches = level.models()[0].mesh.batches;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    const Json& primitive = glb.item("meshes", 0).at("primitives").at(i);
    const Json& material = glb.item("materials", primitive.at("material"));
    const LevelTexture& texture = level.textures()[batches[i].texture];
    CHECK(material.at("name").get<std::string>().starts_with(texture.name));
    CHECK(material.at("extensions").contains("MOZ_lightmap") == !texture.sky);
    CHECK(primitive.at("attributes").contains("TEXCOORD_1") == !texture.sky);
    if (texture.sky) continue;
    const Json& lightmap = material.at("extensions").at("MOZ_lightmap");
    CHECK(lightmap.at("texCoord") == 1);
    const Json& image = glb.item("images", glb.item("textures", lightmap.at("index")).at("source"));
    CHECK(must(decode_image(glb.view(image.at("bufferView")))).rgba[0] == batches[i].lightmap_page);
    const auto uvs = glb.values<std::array<float, 2>>(primitive.at("attributes").at("TEXCOORD_1"));
    CHECK(uvs.back()[0] == batches[i].lightmap_uvs.back()[0]);
    CHECK(uvs.back()[1] == 1 - batches[i].lightmap_uvs.back()[1]);
  }

  options.lightmaps.pop_back();
  CHECK(summary(export_glb(level, options).diagnostics()) == "invalid-argument@0");
}
