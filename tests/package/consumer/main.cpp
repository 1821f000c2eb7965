// Prints every plane of a map bit for bit, and its totals. Builds with different floating-point
// flags must print the same.

#include <quakemap/core/report.hpp>
#include <quakemap/quakemap.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  for (const char* file : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
    const auto map = quakemap::load(file, {.recover = true});
    for (const auto& problem : map.diagnostics()) {
      std::printf("%s", quakemap::format_diagnostic(problem, file).c_str());
    }
    if (!map) return 1;
    for (const auto brush : map->brushes()) {
      for (const auto& [n, distance] : brush.planes()) {
        // A caller's -ffast-math may lose the sign of a zero, which means nothing here.
        for (const double number : {n.x, n.y, n.z, distance})
          std::printf(number == 0 ? "0 " : "%a ", number);
      }
      const auto solid = quakemap::build_polyhedron(brush);
      std::printf("%zu %zu\n", solid ? solid->vertices().size() : 0,
                  solid ? solid->polygons().size() : 0);
    }
    std::printf("volume %.6g\n", quakemap::measure(*map).volume);
  }
}
