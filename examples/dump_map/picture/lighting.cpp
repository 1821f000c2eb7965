#include "lighting.hpp"

#include "sampling.hpp"

#include <algorithm>

namespace dump_map {

using namespace quakemap;

namespace {

/// In map units. Surfaces nearer than this darken a corner.
constexpr double close_by = 96;

} // namespace

Lighting::Lighting(const Scene& scene, const Tracer& tracer, double fill)
    : scene_(scene), tracer_(tracer), fill_(fill),
      cells_(cells_across * cells_across * cells_across) {
  for (unsigned i = 0; i < look_count; ++i) looks_.push_back(point_on_disc(i, look_count));
  for (std::uint32_t i = 0; i < scene.lights.size(); ++i) {
    const Light& light = scene.lights[i];
    if (light.kind == LightKind::sun && light.brightness > (sun_ != nullptr ? sun_->brightness : 0))
      sun_ = &light;
    if (light.kind == LightKind::sky) {
      sky_ += light.color * light.brightness;
    } else if (light.kind == LightKind::ambient) {
      ambient_ += light.color * light.brightness;
    } else if (!scene.bounds.empty()) {
      add_to_cells(i);
    }
  }
}

std::size_t Lighting::cell_along(Vec3 position, std::size_t axis) const {
  const double share =
      (position[axis] - scene_.bounds.min[axis]) / (scene_.bounds.size()[axis] + 1);
  return static_cast<std::size_t>(std::clamp(share * cells_across, 0.0, cells_across - 1.0));
}

void Lighting::add_to_cells(std::uint32_t light) {
  const Light& source = scene_.lights[light];
  const Vec3 reach = Vec3{1, 1, 1} * source.range;
  const Bounds lit = source.falloff == Falloff::none
                         ? scene_.bounds
                         : Bounds{source.position - reach, source.position + reach};
  for (std::size_t z = cell_along(lit.min, 2); z <= cell_along(lit.max, 2); ++z) {
    for (std::size_t y = cell_along(lit.min, 1); y <= cell_along(lit.max, 1); ++y) {
      for (std::size_t x = cell_along(lit.min, 0); x <= cell_along(lit.max, 0); ++x) {
        cells_[(z * cells_across + y) * cells_across + x].push_back(light);
      }
    }
  }
}

bool Lighting::stops_light(const Hit& hit) const {
  const Paint& paint = scene_.paint_of(hit.triangle);
  if (paint.finish != Finish::masked) return paint.finish != Finish::translucent;
  return paint.texture->nearest(interpolate(scene_.triangles[hit.triangle].uvs, hit.weights))
             .alpha >= 0.5;
}

bool Lighting::reaches(const Light& light, Vec3 position, std::uint32_t& blocker) const {
  const auto stops = [this](const Hit& hit) {
    return scene_.triangles[hit.triangle].casts_shadow && stops_light(hit);
  };
  if (light.kind == LightKind::sun) {
    const std::optional<Hit> hit = tracer_.nearest({position, -light.direction}, stops);
    return !hit || scene_.paint_of(hit->triangle).finish == Finish::sky;
  }
  // Mappers often put a light exactly on a surface.
  const Vec3 to_light = light.position - position;
  const Ray ray{position, normalized(to_light), length(to_light) - 0.5};
  const Hit again = meet_plane(ray, scene_.triangles[blocker].corners, blocker);
  if (lands(again, ray.reach) && stops(again)) return false;
  const std::optional<Hit> hit = tracer_.any(ray, stops);
  if (hit) blocker = hit->triangle;
  return !hit;
}

Vec3 Lighting::direct(const SurfacePoint& point, Blockers& blockers) const {
  blockers.resize(scene_.lights.size());
  std::size_t cell = 0;
  for (std::size_t axis = 3; axis-- > 0;)
    cell = cell * cells_across + cell_along(point.position, axis);
  Vec3 sum;
  for (const std::uint32_t i : cells_[cell]) {
    const Vec3 light = illumination(scene_.lights[i], point.position, point.normal);
    if (light != Vec3{} && reaches(scene_.lights[i], point.position, blockers[i])) sum += light;
  }
  return sum;
}

Vec3 Lighting::reflected_sun(const Ray& ray, const Hit& hit) const {
  if (sun_ == nullptr || !hit.front) return {};
  const Vec3 normal = normalized(scene_.triangles[hit.triangle].area_vector());
  const Vec3 position = ray.at(hit.distance) + normal * clearance;
  const Vec3 light = illumination(*sun_, position, normal);
  std::uint32_t unused = 0;
  if (light == Vec3{} || !reaches(*sun_, position, unused)) return {};
  return tinted(scene_.paint_of(hit.triangle).texture->mean().color, light);
}

Exposure Lighting::look(const SurfacePoint& point, unsigned index) const {
  if (scene_.baked) return {{}, 1};
  Ray ray{point.position, direction_above(looks_[index % look_count], point.face_normal)};
  if (sky_ == Vec3{} && sun_ == nullptr) ray.reach = close_by;
  const auto hit = tracer_.nearest(ray, [this](const Hit& h) { return stops_light(h); });
  if (!hit || scene_.paint_of(hit->triangle).finish == Finish::sky) {
    return {ray.direction.z > 0 ? sky_ : Vec3{}, 1};
  }
  return {reflected_sun(ray, *hit), std::min(hit->distance / close_by, 1.0)};
}

Vec3 Lighting::diffuse(const SurfacePoint& point, Exposure exposure) const {
  // Uneven, so that faces which meet at an edge differ.
  const double facing = 0.78 + dot(point.normal, {0.16, -0.04, 0.3});
  if (scene_.baked) return Vec3{1, 1, 1} * (fill_ * facing);
  return exposure.light +
         (ambient_ + Vec3{1, 1, 1} * (fill_ * facing)) * (0.25 + 0.75 * exposure.open);
}

} // namespace dump_map
