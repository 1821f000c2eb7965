// mesh_survey FOLDER...: meshes every map in the folders with all brushes opaque, as it is and
// rotated, and counts the faults. It exits with 1 if an edge is open or a triangle is flat.

#include "scene.hpp"
#include "support/files.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <exception>
#include <span>
#include <string_view>

namespace {

using namespace quakemap;
using namespace quakemap::test;

struct Pose {
  std::string_view name;
  PointMap move;
  MeshFacts total{};
  double worst_volume = 0; ///< The largest relative change from the map as it is.
};

void print_row(std::string_view name, std::string_view pose, const MeshFacts& facts) {
  fmt::print("{} {}: {} triangles, {} open edges, {} flat, {} backward with an area of {:.3g}\n",
             name, pose, facts.triangles, facts.open_edges, facts.flat, facts.backward,
             facts.backward_area);
}

/// Returns the number of brushes.
std::size_t survey(const std::filesystem::path& path, std::span<Pose> poses) {
  std::size_t brushes = 0;
  double volume = 0;
  for (Pose& pose : poses) {
    const std::vector<Scene> scenes = scenes_of(path, pose.move);
    const MeshFacts facts = facts_of(scenes);
    if (!pose.move) {
      volume = facts.volume;
      for (const Scene& scene : scenes) brushes += scene.brushes.size();
    }
    const double change = volume > 0 ? std::fabs(facts.volume / volume - 1) : 0;
    pose.worst_volume = std::fmax(pose.worst_volume, change);
    pose.total += facts;
    if (facts.open_edges + facts.flat != 0 || facts.backward_area > 1) {
      print_row(path.filename().string(), pose.name, facts);
    }
  }
  return brushes;
}

} // namespace

int main(int argc, char** argv) try {
  if (argc < 2) {
    fmt::print(stderr, "usage: mesh_survey FOLDER...\n");
    return 2;
  }
  std::array poses{Pose{"as it is", {}}, Pose{"turned 0 0 30", rotate_and_round({0, 0, 30})},
                   Pose{"turned 17 41 73", rotate_and_round({17, 41, 73})},
                   Pose{"turned 0.1 0.2 1", rotate_and_round({0.1, 0.2, 1})}};
  std::size_t maps = 0;
  std::size_t brushes = 0;
  for (const char* folder : std::span(argv + 1, argv + argc)) {
    for (const std::filesystem::path& path : files_in(folder)) {
      brushes += survey(path, poses);
      ++maps;
    }
  }
  fmt::print("{} maps, {} brushes\n", maps, brushes);
  std::size_t faults = 0;
  for (const Pose& pose : poses) {
    print_row("all", pose.name, pose.total);
    if (pose.move) fmt::print("  volumes within {:.2g} of the unturned\n", pose.worst_volume);
    faults += pose.total.open_edges + pose.total.flat;
  }
  return faults == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputs("\n", stderr);
  return 2;
}
