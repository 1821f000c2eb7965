#pragma once

// Diagnostics about the images of a level's textures.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/level/level.hpp>

#include <cstdint>
#include <string_view>
#include <utility>

namespace quakemap::detail {

inline Diagnostic at_first_use(Diagnostic problem, const Level& level,
                               const LevelTexture& texture) {
  const TriangleSource use = level.source_of(texture.source);
  problem.entity = static_cast<std::uint32_t>(use.entity.index());
  const Source source = use.face ? use.face->source() : use.patch->source();
  Location location = source.location;
  // The name may be on a later line of a patch, where the column would be wrong.
  const std::size_t name = source.text.substr(0, source.text.find('\n')).find(texture.name);
  if (name != std::string_view::npos) {
    location.column += static_cast<std::uint32_t>(name);
    location.offset += static_cast<std::uint32_t>(name);
  }
  return located(std::move(problem), level.map().text(), location);
}

} // namespace quakemap::detail
