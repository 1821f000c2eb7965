// game_benchmark [FOLDER]: load_entity_classes() on each .fgd, .def and .ent file in the folder,
// and, if it is a game's, open_files() and load_materials() on it.

#include "support/benchmark.hpp"
#include "support/files.hpp"

#include <quakemap/game/entity_classes.hpp>
#include <quakemap/game/materials.hpp>

void quakemap::test::add_benchmarks(const Paths& arguments) {
  const std::filesystem::path usual =
      has_reference_files() ? reference_file("game-files") : sample("lantern");
  for (const char* extension : {".fgd", ".def", ".ent"}) {
    for (const auto& path : files_in(arguments.empty() ? usual : arguments.front(), extension)) {
      time_work(path.filename().string(), [path] { return value_of(load_entity_classes(path)); });
    }
  }
  if (arguments.empty()) return;
  const FileOptions game{.sources = {files_on_disk(arguments.front())}};
  time_work("open_files", [game] { return value_of(open_files(game)); });
  time_work("load_materials",
            [files = value_of(open_files(game))] { return value_of(load_materials(files)); });
}
