// Quake III's shaders and Doom 3's materials.

#include "support/test.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/materials.hpp>
#include <quakemap/game/rules_file.hpp>

#include <nlohmann/json.hpp>

#include <numbers>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Materials one_script(std::string_view body, ScriptKind kind = ScriptKind::shader) {
  const Result<Materials> all =
      parse_materials("textures/a/b\n{\n" + std::string(body) + "\n}", kind);
  CHECK(summary(all.diagnostics()).empty());
  REQUIRE(all->rules.size() == 1);
  return *all;
}

/// What a rule makes of a plain wall, in words.
std::string words_for(const SurfaceRule& rule) {
  using enum Contents;
  const Contents contents = rule.contents.value_or(solid);
  const bool hides = rule.hides.value_or(true);
  std::string words;
  for (const auto& [holds, word] :
       {std::pair{has_any(contents, solid), "solid"},
        {has_any(contents, water), "water"},
        {has_any(contents, lava), "lava"},
        {has_any(contents, player_clip), "player_clip"},
        {has_any(contents, trigger), "trigger"},
        {has_any(contents, sky), "sky"},
        {rule.origin.value_or(false), "origin"},
        {rule.drawn.value_or(true), "drawn"},
        {hides, "hides"},
        {rule.seals.value_or(hides && has_any(contents, solid)), "seals"},
        {rule.transparency == Transparency::masked, "masked"},
        {rule.drawn != false && rule.transparency == Transparency::translucent, "blended"},
        {rule.two_sided.value_or(has_any(contents, liquid)), "two_sided"}}) {
    if (holds) words.append(words.empty() ? "" : " ") += word;
  }
  return words;
}

std::string declared_names(const Materials& materials) {
  std::string names;
  for (const Material& material : materials.declared) names += material.name + ' ';
  return names;
}

Level level_with(const Materials& materials, std::initializer_list<const char*> textures) {
  std::string text = "{\n\"classname\" \"worldspawn\"\n";
  int x = 0;
  for (const char* texture : textures) text += cube_text(texture, x += 32);
  return must(compiled::build_level(must(compiled::parse(text + "}", {.game = Game::quake3})),
                                    {.materials = materials.rules}));
}

} // namespace

TEST_CASE("a shader is what q3map2 and the engine make of it") {
  for (const auto& [body, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"{ map $lightmap } { map a.tga blendFunc filter }", "solid drawn hides seals"},
           {"surfaceparm nodraw", "solid hides seals"},
           {"SurfaceParm NoDraw surfaceparm nonsolid", "seals"},
           {"surfaceparm nodraw\nq3map_trans", "solid"},
           {"surfaceparm alphashadow", "solid drawn"},
           {"surfaceparm detail", "solid drawn hides"},
           {"surfaceparm nodraw\nsurfaceparm playerclip", "player_clip"},
           {"surfaceparm nodraw\nsurfaceparm origin", "origin"},
           {"surfaceparm fog\nfogparms ( 1 1 1 ) 99", ""},
           {"surfaceparm lava", "lava drawn"},
           {"surfaceparm water\ncull disable\n{\nmap a\nblendFunc GL_DST_COLOR GL_ONE\n}",
            "water drawn blended two_sided"},
           {"{map a blendFunc GL_ONE GL_ZERO}", "solid drawn hides seals"},
           {"{\nmap a\nblendfunc add\n}", "solid drawn seals blended"},
           {"surfaceparm trans\ncull none\n{\nmap a\nalphaFunc GE128\n}",
            "solid drawn masked two_sided"},
           {"qer_trans 0.5\n{ map a }\n{ map b alphaFunc GE128 }", "solid drawn hides seals"},
           {"implicitMask -", "solid drawn seals masked two_sided"},
           {"q3map_sun 1 1 1 100 0 90", "solid sky drawn hides seals"},
           {"// surfaceparm nodraw\n/* { */", "solid drawn hides seals"}}) {
    INFO(body);
    CHECK(words_for(one_script(body).rules[0]) == expected);
  }
}

TEST_CASE("a material is what Doom 3 makes of it") {
  for (const auto& [body, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"diffusemap a", "solid drawn hides seals"},
           {"forceOpaque", "solid hides seals"},
           {"noShadows nonsolid", ""},
           {"playerclip", "solid player_clip"},
           {"nonsolid playerclip", "player_clip"},
           {"discrete solid guisurf entity", "solid drawn blended"},
           {"description \"water\"\nsort decal { map a }", "solid drawn hides seals"},
           {"DECAL_MACRO {blend gl_zero,gl_one_minus_src_color\nmap a}", "drawn blended"},
           {"twoSided\n{ blend diffusemap map a alphaTest 0.5 }", "solid drawn masked two_sided"},
           {"{ blend diffusemap map a alphaTest 0.5 } translucent", "solid drawn blended"},
           {"{ blend add map a }\nbumpmap addnormals(a, heightmap(b, 4))",
            "solid drawn hides seals"},
           {"water\n{ fragmentMap 0 _currentRender }", "water drawn blended"},
           {"{ cameraCubeMap env/a\ntexgen skybox }", "solid sky drawn hides seals"}}) {
    INFO(body);
    CHECK(words_for(one_script(body, ScriptKind::mtr).rules[0]) == expected);
  }
}

TEST_CASE("a script names the image to show and the one that sets the size") {
  using Names = std::vector<std::string>;
  const TextureAlias shiny = one_script("qer_editorimage e.tga\n{ map env.tga\ntcGen environment }"
                                        "{ map $lightmap }{ map plain.tga blendFunc blend }")
                                 .aliases[0];
  CHECK(shiny.images == Names{"plain.tga"});
  CHECK(shiny.size_images == Names{"e.tga", "textures/a/b"});
  CHECK(shiny.alpha == AlphaSource::none);

  const TextureAlias flame =
      one_script("q3map_textureSize 32 48\n{ animMap 10 f1.tga f2.tga blendFunc GL_ONE GL_ONE }")
          .aliases[0];
  CHECK(flame.images == Names{"f1.tga", "f2.tga"});
  CHECK(flame.size_images == Names{"textures/a/b", "f1.tga"});
  CHECK(flame.alpha == AlphaSource::brightness);
  CHECK((flame.width == 32 && flame.height == 48));

  CHECK(one_script("skyParms env/dusk - -\n{ map clouds blendFunc blend }").aliases[0].images ==
        Names{"env/dusk_up", "clouds"});
  CHECK(one_script("skyParms - - -\n{ map stars }{ map textures/a/b blendFunc add }")
            .aliases[0]
            .images == Names{"textures/a/b"});
  CHECK(one_script("skyParms env/dusk - -").declared[0].sky_box == "env/dusk");
  CHECK(one_script("bumpmap n\ndiffusemap scale( makeAlpha(\"d/d\"), 1, 1)", ScriptKind::mtr)
            .aliases[0]
            .images == Names{"d/d"});
}

TEST_CASE("a shader applies to its whole name and the first of a name counts") {
  const Materials all = must(parse_materials("wall { surfaceparm water }\n"
                                             "textures/WALL { surfaceparm sky }\n"
                                             "textures/wall { surfaceparm lava }\n"
                                             "textures/a/glass.tga { surfaceparm slick }\n"
                                             "textures/w* { surfaceparm nodraw }\n"
                                             "textures/base { surfaceparm water }\n"
                                             "textures/pool { q3map_baseShader textures/base }",
                                             ScriptKind::shader));
  CHECK(all.declared.size() == 7);
  CHECK(all.declared[3].surface_parms == std::vector<std::string>{"slick"});
  CHECK(all.declared[3].line == 4);
  const Level level = level_with(all, {"Wall", "deep/wall", "a/glass", "wall.jpg", "wood", "pool"});
  REQUIRE(level.textures().size() == 6);
  CHECK(level.textures()[0].sky);
  CHECK_FALSE(level.textures()[1].sky);
  CHECK(level.textures()[2].transparency == Transparency::opaque);
  CHECK(level.textures()[3].sky);
  CHECK(level.textures()[5].liquid);
}

TEST_CASE("a sky's sun shines if the level shows that sky") {
  const Materials all = must(
      parse_materials("textures/dusk { q3map_sunExt 2 1 0 102 90 30 2 16\nq3map_skyLight 51 3 }\n"
                      "textures/unused { q3map_sun 1 1 1 500 0 90 }",
                      ScriptKind::shader));
  const Level level = level_with(all, {"dusk", "DUSK"});
  REQUIRE(level.lights().size() == 2);
  const Light sun = level.lights()[0];
  CHECK(sun.kind == LightKind::sun);
  CHECK(near(sun.direction, {0, -std::sqrt(0.75), -0.5}, 1e-12));
  CHECK(sun.color == Vec3{1, 0.5, 0});
  CHECK(near(sun.brightness, 0.4, 1e-12));
  CHECK(level.lights()[1].kind == LightKind::sky);
}

TEST_CASE("a rules file says what a shader's light does") {
  const Materials shader = one_script("q3map_surfacelight 500\nq3map_lightimage glow.tga\n"
                                      "q3map_sunExt 1 .5 0 100 30 60 2 16");
  const RulesFile file = must(parse_rules(R"({ "texture" "/a/b"
      "emits" "sun 100 color 1 .5 0 azimuth 30 elevation 60 spread 2"
      "emits" "surface 500 color_image glow.tga" })"));
  CHECK(file.rules.at(0).emits == shader.rules[0].emits);
  CHECK(summary(parse_rules(R"({ "emits" "sun" })").diagnostics()) == "bad-rule@1");
}

TEST_CASE("a glowing face lights what it faces by q3map2's law") {
  // A square of side s at distance d fills s^2 / (pi d^2) of the view, if it is small.
  std::string text =
      "{\n\"classname\" \"worldspawn\"\n" + cube_text("lamp") + cube_text("wall", 272);
  const Materials all = must(parse_materials(
      "textures/lamp { q3map_surfacelight 50000\nq3map_lightRGB 1 0 0 }", ScriptKind::shader));
  const Level level =
      must(compiled::build_level(must(compiled::parse(text + "}", {.game = Game::quake3})),
                                 {.materials = all.rules, .lightmap_uvs = true}));
  const Image page = lightmap_image(must(compiled::bake(level)), 0);
  const auto& batches = level.models()[0].mesh.batches;
  const MeshBatch& wall = batches[batches[0].texture == 1 ? 0 : 1];
  const double expected = 2 * 0.75 * 50000 * 256 / (std::numbers::pi * 256 * 256);
  std::size_t seen = 0;
  for (std::size_t i = 0; i < wall.vertices.size(); ++i) {
    if (wall.vertices[i].normal[0] > -0.5F) continue;
    const auto x =
        static_cast<std::size_t>(wall.lightmap_uvs[i][0] * static_cast<float>(page.width));
    const auto y =
        static_cast<std::size_t>(wall.lightmap_uvs[i][1] * static_cast<float>(page.height));
    CHECK(near(page.rgba[(y * page.width + x) * 4], expected, 4));
    CHECK(page.rgba[(y * page.width + x) * 4 + 1] == 0);
    ++seen;
  }
  CHECK(seen == 4);
}

TEST_CASE("damage costs only the shader that has it") {
  const std::string_view before = "textures/a\n{\n\t{\n\t\tmap a\n\t}\n}\n";
  const std::string_view after = "flare\n{\n\tnopicmip\n\t{\n\t\tmap c\n\t}\n}\ntextures/d\n{\n}\n";
  for (const auto& [damaged, expected] : std::initializer_list<std::pair<const char*, const char*>>{
           {"textures/b\n{\n\t{\n\t\tmap b\n\t}\n", "missing-brace@12"},
           {"textures/b\n{\n\t{\n\t\tmap b\n\t{\n\t\tmap b\n\t}\n}\n", "missing-brace@11"},
           {"textures/b\n\tcull none\n\t{\n\t\tmap b\n\t}\n}\n", "missing-brace@7"},
           {"}\n", "stray-brace@7"}}) {
    const std::string text = std::string(before).append(damaged).append(after);
    INFO(text);
    const Result<Materials> all = parse_materials(text, ScriptKind::shader);
    CHECK(summary(all.diagnostics()) == expected);
    CHECK(has_errors(all.diagnostics()));
    CHECK(declared_names(*all) == "textures/a flare textures/d ");
  }
  CHECK(summary(parse_materials("a {}\nb { {", ScriptKind::mtr).diagnostics()) ==
        "unexpected-end@2");
  CHECK(summary(parse_materials("a {}\n/* b", ScriptKind::mtr).diagnostics()) ==
        "unclosed-comment@2");
  CHECK(summary(parse_materials("a {\nq3map_sun 1 1\n}", ScriptKind::shader).diagnostics()) ==
        "bad-number@2");
  CHECK_FALSE(parse_materials("a {}", ScriptKind::shader, {.max_size = 3}));
  CHECK(summary(parse_materials("a {}\nb {}", ScriptKind::shader, {.max_materials = 1})
                    .diagnostics()) == "limit-exceeded@2");
}

TEST_CASE("Doom 3's other declarations are passed over") {
  const Result<Materials> all = parse_materials("table t { clamp { 0, 1 } }\nmaterial a{}\n_b { "
                                                "collision }\nguide c lit(\"x\", y)\nskin s {a b}",
                                                ScriptKind::mtr);
  CHECK(summary(all.diagnostics()).empty());
  CHECK(declared_names(*all) == "a _b c ");
}

TEST_CASE("a script reads alike however it is saved") {
  for (const std::string& form :
       saved_forms_of("// one\ntextures/a\n{\ncull none // two\nsurfaceparm lava\n}\n")) {
    const Materials all = must(parse_materials(form, ScriptKind::shader));
    CHECK(words_for(all.rules.at(0)) == "lava drawn two_sided");
    CHECK(all.declared.at(0).line == 2);
  }
}

TEST_CASE("a game's scripts count in q3map2's order and leave nothing to guess") {
  const auto script = [](const char* parm) {
    return "textures/x { surfaceparm " + std::string(parm) + " }\n";
  };
  std::vector<MemoryFile> files{{"scripts/a.shader", script("sky") + "broken {"},
                                {"scripts/b.shader", script("water q3map_surfacelight")},
                                {"other/c.shader", "not a script"},
                                {"textures/a/glass.jpg", ""},
                                {"textures/common/clip.jpg", ""}};
  const bool listed = GENERATE(false, true);
  if (listed) files.push_back({"scripts/shaderlist.txt", "// a\r\nB \r\n"});
  const Result<Materials> all =
      load_materials(must(open_files({.sources = {files_in_memory(files)}})));
  REQUIRE(summary(all.diagnostics()) == "unexpected-end@2");
  CHECK(all.diagnostics()[0].file == "scripts/a.shader");
  CHECK_FALSE(has_errors(all.diagnostics()));
  const Level level = level_with(*all, {"x", "a/glass", "b/glass", "common/clip"});
  REQUIRE(level.textures().size() == 3);
  CHECK(level.textures()[0].liquid == listed);
  CHECK(level.textures()[1].transparency == Transparency::opaque);
  CHECK(level.textures()[2].transparency == Transparency::translucent);
}

TEST_CASE("real scripts and configurations give their counts") {
  NEEDS_REFERENCE_FILES();
  std::size_t tried = 0;
  for (const auto& row : read_table(reference_file("game-files/expected.tsv"))) {
    if (row[1] != "shader" && row[1] != "mtr" && row[1] != "gameconfig") continue;
    const Outcome outcome =
        run("dump_map", {reference_file("game-files/" + row[0]).string(), "--stats", "--strict"});
    INFO(row[0] << ": " << outcome.err);
    CHECK(outcome.exit_code == 0);
    const auto counts = nlohmann::json::parse(outcome.out);
    std::string found;
    if (row[1] != "gameconfig") {
      CHECK(counts.at("materials").dump() == row[row[1] == "shader" ? 5 : 6]);
    } else {
      for (const char* key :
           {"version", "fileformats", "brush_tags", "face_tags", "surfaceflags", "contentflags"}) {
        found.append(found.empty() ? "" : " ").append(key).append("=") += counts.at(key).dump();
      }
      CHECK(row[8].substr(0, row[8].find(';')) == found);
    }
    ++tried;
  }
  CHECK(tried == 6);
}
