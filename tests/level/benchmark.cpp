// From a file to a level, on one thread. Arguments after Google Benchmark's own are maps to time.

#include "support/benchmark.hpp"
#include "scenes.hpp"
#include "support/files.hpp"

#include <quakemap/compiled.hpp>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// The process's peak so far, so it must come before anything else is loaded.
void note_peak_memory([[maybe_unused]] const std::filesystem::path& path) {
#ifdef __linux__
  benchmark::DoNotOptimize(make_level(value_of(compiled::load(path))));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  benchmark::AddCustomContext("peak MB for " + path.stem().string(),
                              std::to_string(usage.ru_maxrss * 1024 / 1000000));
#endif
}

void time_file(const std::filesystem::path& path) {
  const std::string name = path.stem().string();
  const Map map = value_of(compiled::load(path));
  const Level level = *make_level(map);
  time_work(name + "/file_to_level", [path] { return make_level(value_of(compiled::load(path))); });
  time_work(name + "/meshes", [map] { return make_level(map, {.collision = false}); });
  time_work(name + "/meshes_keep_hidden",
            [map] { return make_level(map, {.collision = false, .keep_hidden = true}); });
  time_work(name + "/meshes_with_lightmap_uvs",
            [map] { return make_level(map, {.collision = false, .lightmap_uvs = true}); });
  time_work(name + "/collision", [map] { return make_level(map, {.meshes = false}); });
  time_work(name + "/compare", [level] { return compiled::compare_levels(level, level); });
}

/// Pillars in rows of `side`, on one floor.
std::string pillars(int count, int side) {
  const int rows = count / side;
  std::string brushes = box_text({0, 0, -16}, {side * 64.0, rows * 64.0, 0});
  for (int i = 0; i < count; ++i) {
    const std::div_t place = std::div(i, side);
    const Vec3 corner{place.rem * 64.0 + 16, place.quot * 64.0 + 16, 0};
    brushes += box_text(corner, corner + Vec3{32, 32, 128});
  }
  return world_text(brushes);
}

/// Doors that all have one name and all target it.
std::string linked_doors(int count) {
  std::string text = world_text();
  for (int i = 0; i < count; ++i) {
    text += entity_text("func_door", {{"targetname", "all"}, {"target", "all"}},
                        box_text({i * 64.0, 0, 0}, {i * 64.0 + 32, 8, 96}));
  }
  return text;
}

void time_text(const std::string& name, const std::string& text) {
  time_work(name + "/text_to_level", [text] { return try_level(text); });
}

} // namespace

void quakemap::test::add_benchmarks(const Paths& arguments) {
  const Paths paths =
      maps_to_time(arguments, {"quake-valve220/librequake__e2m4", "quake/id__e1m1"});
  note_peak_memory(paths.front());
  for (const std::filesystem::path& path : paths) time_file(path);
  time_text("pillars_1000", pillars(1000, 40));
  time_text("pillars_10000", pillars(10000, 100));
  time_text("spire_1500", spire_text(1500));
  time_text("lattice_400", world_text(lattice_brushes(400)));
  time_text("doors_1000", linked_doors(1000));
  time_text("doors_10000", linked_doors(10000));
}
