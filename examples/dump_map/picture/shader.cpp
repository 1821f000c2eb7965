#include "shader.hpp"

#include <algorithm>
#include <cmath>

namespace dump_map {
namespace {

constexpr Vec3 backdrop{0.11, 0.12, 0.15};
constexpr Vec3 unseen_grey{0.17, 0.21, 0.3};

/// Behind this many panes of glass or water, the next counts as opaque.
constexpr int max_panes = 6;

/// Quake's sky is a flattened dome. Its texture is two squares: clouds, which are clear where
/// black, and what lies behind them.
Vec3 sky_color(const Mipmap& texture, Vec3 direction) {
  const Vec3 dome = normalized(Vec3{direction.x, direction.y, direction.z * 3}) * 1.5;
  if (texture.size().x != 2 * texture.size().y) return texture.smooth({dome.x, dome.y}).color;
  const auto layer = [&](double left, double drift) {
    const double u = dome.x + drift - std::floor(dome.x + drift);
    const double edge = 0.5 / texture.size().y;
    return Vec2{left + std::clamp(u, edge, 1 - edge) / 2, dome.y + drift};
  };
  const Vec2 clouds = layer(0, 0.3);
  return texture.nearest(clouds).color == Vec3{} ? texture.smooth(layer(0.5, 0)).color
                                                 : texture.nearest(clouds).color;
}

/// Samples the lightmap as a GPU's bilinear filter does.
Vec3 baked_light(const Triangle& triangle, Vec2 weights) {
  const quakemap::Image& page = *triangle.lightmap;
  const Vec2 uv = interpolate(triangle.lightmap_uvs, weights);
  const double x = std::clamp(uv.x * page.width - 0.5, 0.0, page.width - 1.001);
  const double y = std::clamp(uv.y * page.height - 0.5, 0.0, page.height - 1.001);
  const auto along_row = [&](std::size_t row) {
    const std::uint8_t* left = &page.rgba[4 * (row * page.width + static_cast<std::size_t>(x))];
    Vec3 light;
    for (std::size_t c = 0; c < 3; ++c)
      light[c] = std::lerp(left[c], left[4 + c], x - std::floor(x));
    return light / 128;
  };
  const Vec3 upper = along_row(static_cast<std::size_t>(y));
  return upper + (along_row(static_cast<std::size_t>(y) + 1) - upper) * (y - std::floor(y));
}

Texel texel_at(const Shader& shader, const Hit& hit, Vec2 pixel, double width) {
  const Triangle& triangle = shader.scene.triangles[hit.triangle];
  const Vec2 uv = interpolate(triangle.uvs, hit.weights);
  const auto change = [&](Vec2 step) {
    const Hit beside = meet_plane(shader.camera.ray(pixel + step), triangle.corners, hit.triangle);
    return interpolate(triangle.uvs, beside.weights) - uv;
  };
  return shader.scene.paints[triangle.paint].texture->filtered(uv, change({width, 0}),
                                                               change({0, width}));
}

} // namespace

Sample Shader::sample(Vec2 pixel, double width, Lighting::Blockers& blockers) const {
  const Ray ray = camera.ray(pixel);
  Sample result;
  double passed = 0;
  double clarity = 1;
  const auto is_seen = [&](const Hit& hit) {
    if (!hit.front || hit.distance <= passed || !shown[hit.triangle]) return false;
    const Paint& paint = scene.paint_of(hit.triangle);
    if (paint.finish != Finish::masked) return true;
    result.fine = true;
    return paint.texture->nearest(interpolate(scene.triangles[hit.triangle].uvs, hit.weights))
               .alpha >= 0.5;
  };
  for (int pane = 0; const std::optional<Hit> hit = tracer.nearest(ray, is_seen); ++pane) {
    const Triangle& triangle = scene.triangles[hit->triangle];
    const Paint& paint = scene.paints[triangle.paint];
    if (pane == 0) result.paint = triangle.paint;
    if (paint.finish == Finish::sky) {
      result.beyond = sky_color(*paint.texture, ray.direction) * clarity;
      return result;
    }
    const Vec3 face_normal = normalized(triangle.area_vector());
    const SurfacePoint point{ray.at(hit->distance) + face_normal * clearance, face_normal,
                             normalized(interpolate(triangle.normals, hit->weights))};
    Texel texel = texel_at(*this, *hit, pixel, width);
    if (triangle.culled) texel.color = unseen_grey;
    const Vec3 direct =
        (scene.baked ? baked_light(triangle, hit->weights) : lighting.direct(point, blockers)) +
        Vec3{1, 1, 1} * paint.glow;
    if (paint.finish != Finish::translucent || pane == max_panes) {
      result.albedo = texel.color * clarity;
      result.color += tinted(result.albedo, direct);
      result.brightness = length(direct);
      result.point = point;
      result.culled = triangle.culled;
      return result;
    }
    const double opacity = paint.opacity * texel.alpha;
    result.color +=
        tinted(texel.color, direct + lighting.diffuse(point, {{}, 1})) * (clarity * opacity);
    clarity *= 1 - opacity;
    passed = hit->distance + 1e-6;
  }
  result.beyond = backdrop * clarity;
  return result;
}

} // namespace dump_map
