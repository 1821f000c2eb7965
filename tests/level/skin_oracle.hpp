#pragma once

// Whether a level's meshes are the visible surface of its brushes, judged without the code that
// removes hidden surface.

#include <quakemap/level/level.hpp>
#include <quakemap/level/options.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace quakemap::test {

class SkinOracle {
public:
  /// For levels that are built from `map` with `options`, which must keep the map's own space.
  SkinOracle(const Map& map, const LevelOptions& options);

  /// The first fault of `mesh` as that of the model with this index, or an empty string:
  ///
  /// - A part of a drawn face or patch is missing, though no other brush is near it.
  /// - A triangle lies against an opaque brush.
  /// - An edge is open, though all brushes near it are opaque and drawn all round.
  [[nodiscard]] std::string fault_in(const Mesh& mesh, std::size_t model) const;

  /// The same for all of a level's own meshes.
  [[nodiscard]] std::string fault_in(const Level& level) const;

  /// The area of all drawn brush faces, hidden or not.
  [[nodiscard]] double whole_area() const;

private:
  Level whole_;     ///< With hidden surface kept.
  Level all_solid_; ///< With a hull for each brush, whatever it is filled with.
  std::vector<SurfaceRule> preset_;
};

} // namespace quakemap::test
