#pragma once

// A box, sphere or capsule as a Collider, so that monsters block, and can be shot.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/detail/first_contact.hpp>
#include <quakemap/collision/shape.hpp>

#include <memory>
#include <span>
#include <utility>

namespace quakemap {

/// Makes a collider whose one hull is exactly `shape`, so that a monster can block movement and be
/// shot. It has the scale and up direction of `world`, so it can be posed among those models.
///
/// Its faces are numbered -X, +X, -Y, +Y, -Z, +Z and have no texture, and its Hull::map_entity() is
/// out of range for any map. The collider is empty if the shape is an empty box, has a negative
/// radius, or has a number that is NaN, infinite or beyond about 10^48.
[[nodiscard]] inline Collider make_collider(const Shape& shape, const ColliderSet& world,
                                            Contents contents = Contents::solid) {
  if (!detail::is_usable(shape)) return {};
  detail::HullStore store;
  if (const detail::HullStore* like = detail::first_store(world)) {
    store.scale = like->scale;
    store.up = like->up;
  }
  Bounds box = shape.bounds();
  if (std::optional<Capsule> capsule = shape.capsule()) {
    capsule->radius = detail::greater(capsule->radius, detail::least_thickness * store.scale);
    box = Shape(*capsule).bounds();
    store.rounding = capsule->radius;
    store.points = {capsule->bottom, capsule->top};
  } else {
    for (unsigned corner = 0; corner < 8; ++corner) {
      store.points.push_back({((corner & 1U) != 0 ? box.max : box.min).x,
                              ((corner & 2U) != 0 ? box.max : box.min).y,
                              ((corner & 4U) != 0 ? box.max : box.min).z});
    }
  }
  store.planes = {{{-1, 0, 0}, -box.min.x}, {{1, 0, 0}, box.max.x},   {{0, -1, 0}, -box.min.y},
                  {{0, 1, 0}, box.max.y},   {{0, 0, -1}, -box.min.z}, {{0, 0, 1}, box.max.z}};
  store.textures.emplace_back();
  for (std::uint32_t face = 0; face < 6; ++face) {
    store.sides.push_back({face, 0});
    // A face meets those of the other two axes.
    for (std::uint32_t other = 0; other < face / 2 * 2 && !shape.capsule(); ++other) {
      store.edges.push_back({other, face});
    }
  }
  store.hulls.push_back({.bounds = box,
                         .points = {0, detail::count_of(store.points)},
                         .planes = {0, 6},
                         .edges = {0, detail::count_of(store.edges)},
                         .contents = contents,
                         .entity = detail::no_index,
                         .shape = detail::HullShape::box});
  store.tree = detail::HullTree(std::span(&box, 1), std::span(&contents, 1));
  return Collider(std::make_shared<const detail::HullStore>(std::move(store)));
}

} // namespace quakemap
