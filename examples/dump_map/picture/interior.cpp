// A guess at the inside of a level that leaks or has no entities.
//
// Each triangle looks in a few directions, and takes on the mean of what it sees: the void, or
// surfaces that an entity sees. Unlike a flood fill, that stays local, so a leak spoils only its
// own surroundings.

#include "interior.hpp"

#include "sampling.hpp"

#include <algorithm>
#include <cstdint>

namespace dump_map {
namespace {

constexpr unsigned looks = 8;
constexpr unsigned entity_looks = 64;
constexpr unsigned rounds = 24;

/// What a ray hit, if not the front of a triangle.
constexpr std::uint32_t in_the_void = UINT32_MAX;
constexpr std::uint32_t in_a_wall = UINT32_MAX - 1;

using Sights = std::array<std::uint32_t, looks>;

bool seals(const Paint& paint) {
  return paint.finish == Finish::opaque || paint.finish == Finish::sky;
}

std::uint32_t look(const Scene& scene, const Tracer& tracer, const Ray& ray) {
  const auto hit =
      tracer.nearest(ray, [&](const Hit& h) { return seals(scene.paint_of(h.triangle)); });
  if (!hit) return in_the_void;
  return hit->front ? hit->triangle : in_a_wall;
}

Sights look_from(const Scene& scene, const Tracer& tracer, const Triangle& triangle) {
  const Vec3 normal = normalized(triangle.area_vector());
  Sights sights{};
  for (unsigned i = 0; i < looks; ++i) {
    const Vec2 weights = Vec2{1.0 / 3, 1.0 / 3} + point_on_disc(i * 3 % looks, looks) * 0.22;
    sights[i] = look(scene, tracer,
                     {interpolate(triangle.corners, weights) + normal * clearance,
                      direction_above(point_on_disc(i, looks), normal)});
  }
  return sights;
}

struct Survey {
  std::vector<double> seen; ///< 1 for each triangle that an entity indoors sees, or else 0.
  std::size_t indoors = 0;
  std::size_t outdoors = 0;
};

/// `outside` is how much of the void each triangle sees, directly or by way of others.
Survey look_from_entities(const Scene& scene, const Tracer& tracer,
                          const std::vector<double>& outside) {
  Survey survey{std::vector<double>(scene.triangles.size())};
  for (const Vec3& entity : scene.entities) {
    std::array<std::uint32_t, entity_looks> sights{};
    for (unsigned i = 0; i < entity_looks; ++i) {
      const Vec3 pole{0, 0, i % 2 == 0 ? 1.0 : -1.0};
      sights[i] =
          look(scene, tracer,
               {entity + Vec3{0, 0, 1}, direction_above(point_on_disc(i, entity_looks), pole)});
    }
    const auto share = [&sights](std::uint32_t end) {
      return static_cast<double>(std::count(sights.begin(), sights.end(), end)) / entity_looks;
    };
    if (share(in_a_wall) > 0.5) continue;
    if (share(in_the_void) > 0.1) {
      ++survey.outdoors;
      continue;
    }
    // A lamp under its shade sees little of the void, but the walls round it do.
    double exposure = 0;
    for (const std::uint32_t sight : sights) {
      if (sight >= in_a_wall) continue;
      survey.seen[sight] = 1;
      exposure += outside[sight] / entity_looks;
    }
    ++(exposure > 0.5 ? survey.outdoors : survey.indoors);
  }
  return survey;
}

/// Repeatedly raises each triangle's value to the mean of the triangles that it sees.
std::vector<double> spread(std::vector<double> values, const std::vector<Sights>& sights,
                           double of_the_void) {
  for (unsigned round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      double sum = 0;
      for (const std::uint32_t sight : sights[i]) {
        if (sight != in_a_wall) sum += sight == in_the_void ? of_the_void : values[sight];
      }
      values[i] = std::max(values[i], sum / looks);
    }
  }
  return values;
}

/// Without entities to go by, a level is sealed if much of its surface never sees the void.
bool is_largely_enclosed(const Scene& scene, const std::vector<double>& outside) {
  double enclosed = 0;
  double all = 0;
  for (std::size_t i = 0; i < outside.size(); ++i) {
    const double area = length(scene.triangles[i].area_vector());
    all += area;
    if (outside[i] == 0) enclosed += area;
  }
  return enclosed > all / 5;
}

} // namespace

std::vector<bool> find_interior(const Scene& scene, const Tracer& tracer,
                                const quakemap::ParallelFor& parallel_for) {
  const std::size_t count = scene.triangles.size();
  std::vector<bool> shown(count);
  for (std::uint32_t i = 0; i < count; ++i) shown[i] = scene.paint_of(i).finish != Finish::sky;
  if (scene.sealed) return shown;

  std::vector<Sights> sights(count);
  parallel_for(count,
               [&](std::size_t i) { sights[i] = look_from(scene, tracer, scene.triangles[i]); });
  const std::vector<double> outside = spread(std::vector<double>(count), sights, 1);
  const Survey survey = look_from_entities(scene, tracer, outside);
  const std::vector<double> inside = spread(survey.seen, sights, 0);
  const bool has_entities = survey.indoors + survey.outdoors > 0;
  const bool sealed =
      has_entities ? survey.indoors >= survey.outdoors : is_largely_enclosed(scene, outside);

  for (std::uint32_t i = 0; i < count; ++i) {
    // If in doubt, keep the triangle: a hole in a floor looks worse than a scrap of roof.
    const bool indoors = has_entities ? inside[i] > outside[i] / 8 : outside[i] == 0;
    shown[i] = shown[i] && (!sealed || indoors);
  }
  return shown;
}

} // namespace dump_map
