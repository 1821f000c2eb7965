#pragma once

// Stage 3: half-spaces to a convex polyhedron.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/intersector.hpp>
#include <quakemap/geometry/polyhedron.hpp>

#include <span>
#include <utility>
#include <vector>

namespace quakemap {

/// Builds one polyhedron after another in the same memory, so that a loop over many brushes does
/// not allocate. A builder is not thread-safe: use one for each thread.
class PolyhedronBuilder {
public:
  /// Returns the intersection of the half-spaces, which is valid until the next call. The
  /// polyhedron is empty if the planes are open, leave no volume or exceed a limit, and
  /// diagnostics() then says which.
  const Polyhedron& build(std::span<const Plane> planes, const Limits& limits = {}) {
    detail::Shell& shell = polyhedron_.shell_;
    const double reach = detail::coordinate_limit(limits);
    const bool built = intersector_.begin(planes.size(), limits) &&
                       (detail::build_box(planes, weld_tolerance, reach, shell) ||
                        (intersector_.clip(planes, shell) && intersector_.finish(shell, reach)));
    if (!built) shell.clear();
    return polyhedron_;
  }

  /// Returns the diagnostics of the latest build(). A diagnostic about one plane has that plane's
  /// index in Diagnostic::face.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const {
    return intersector_.diagnostics;
  }
  /// Returns the diagnostics of the latest build(), to edit or move from.
  [[nodiscard]] std::vector<Diagnostic>& diagnostics() { return intersector_.diagnostics; }

private:
  detail::Intersector intersector_;
  Polyhedron polyhedron_;
};

namespace detail {

inline Result<Polyhedron> result_of(const Polyhedron& polyhedron, PolyhedronBuilder& builder) {
  if (polyhedron.empty()) return {std::nullopt, std::move(builder.diagnostics())};
  return {polyhedron, std::move(builder.diagnostics())};
}

} // namespace detail

/// Returns the intersection of the half-spaces. It fails, with a warning, if they are open or leave
/// no volume. A duplicate or degenerate plane is left out with a warning.
inline Result<Polyhedron> build_polyhedron(std::span<const Plane> planes,
                                           const Limits& limits = {}) {
  PolyhedronBuilder builder;
  return detail::result_of(builder.build(planes, limits), builder);
}

} // namespace quakemap
