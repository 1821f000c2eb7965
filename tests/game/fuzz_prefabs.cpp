// Any text as a prefab, and as the keys of a misc_external_map.

#include "support/fuzz.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/prefabs.hpp>

std::string check_input(std::string_view bytes) {
  using namespace quakemap;
  const std::string use =
      R"({ "classname" "misc_external_map" "_external_map_classname" "func_wall" )"
      R"("_external_map" )";
  const Files files = *open_files({.sources = {files_in_memory({{"any", std::string(bytes)},
                                                                {"cube", test::cube_text("a")}})}});
  for (const std::string& text :
       {use + R"("any" "_external_map_angles" "10 20 30" "_external_map_scale" "-2" })",
        use + "\"cube\"\n" + std::string(bytes) + "\n}"}) {
    const Result<Map> map = compiled::parse(text);
    if (!map) continue;
    const Result<Map> whole = expand_prefabs(*map, {.files = files, .max_faces = 1000});
    if (static_cast<bool>(whole) == has_errors(whole.diagnostics())) return "an error, or a value";
    if (whole && whole->entities().size() != map->entities().size()) return "the entities stay";
  }
  return {};
}
