#include <quakemap/collision/crossings.hpp>
#include <quakemap/collision/move.hpp>
#include <quakemap/collision/slide.hpp>
#include <quakemap/collision/trace.hpp>
#include <quakemap/compiled.hpp>

namespace quakemap::compiled {

Trace trace_ray(const ColliderSet& world, Vec3 start, Vec3 end, Contents mask) {
  return quakemap::trace_ray(world, start, end, mask);
}

Trace trace_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 end, Contents mask) {
  return quakemap::trace_box(world, box, start, end, mask);
}

Contents point_contents(const ColliderSet& world, Vec3 point, Contents mask) {
  return quakemap::point_contents(world, point, mask);
}

void for_each_overlap(const ColliderSet& world, const Bounds& box, Vec3 position, Contents mask,
                      detail::FunctionRef<void(std::size_t model, Hull hull)> visit) {
  quakemap::for_each_overlap(world, box, position, mask, visit);
}

Contents box_contents(const ColliderSet& world, const Bounds& box, Vec3 position, Contents mask) {
  return quakemap::box_contents(world, box, position, mask);
}

Slide slide_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 velocity,
                double seconds, const SlideOptions& options) {
  return quakemap::slide_box(world, box, start, velocity, seconds, options);
}

Trace trace_shape(const ColliderSet& world, const Shape& shape, Vec3 start, Vec3 end,
                  Contents mask) {
  return quakemap::trace_shape(world, shape, start, end, mask);
}

void for_each_overlap(const ColliderSet& world, const Shape& shape, Vec3 position, Contents mask,
                      detail::FunctionRef<void(std::size_t model, Hull hull)> visit) {
  quakemap::for_each_overlap(world, shape, position, mask, visit);
}

Contents shape_contents(const ColliderSet& world, const Shape& shape, Vec3 position,
                        Contents mask) {
  return quakemap::shape_contents(world, shape, position, mask);
}

Slide slide_shape(const ColliderSet& world, const Shape& shape, Vec3 start, Vec3 velocity,
                  double seconds, const SlideOptions& options) {
  return quakemap::slide_shape(world, shape, start, velocity, seconds, options);
}

void for_each_crossing(const ColliderSet& world, Vec3 start, Vec3 end, Contents mask,
                       detail::FunctionRef<bool(const Crossing&)> visit) {
  quakemap::for_each_crossing(world, start, end, mask, visit);
}

Move move_model(std::span<PosedCollider> world, std::size_t model, const Pose& pose,
                std::span<Body> bodies) {
  return quakemap::move_model(world, model, pose, bodies);
}

Move move_model(std::span<PosedCollider> world, std::size_t model, const Pose& pose, Body& body) {
  return quakemap::move_model(world, model, pose, body);
}

} // namespace quakemap::compiled
