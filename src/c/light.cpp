// Lightmap UVs for a caller's own baker, and the bake.

#include "files.hpp"
#include "threads.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/lightmap/grid.hpp>
#include <quakemap/lightmap/saved.hpp>
#include <quakemap/mesh/luxels.hpp>

using namespace quakemap;
using namespace quakemap::c;

static_assert(sizeof(LightColor) == 3 * sizeof(float));

// NOLINTBEGIN(readability-identifier-naming): the C header names it.
struct qm_bake {
  BakedLight light;
};
// NOLINTEND(readability-identifier-naming)

namespace {

qm_status read_bake_options(const qm_bake_options* given, BakeOptions& options) {
  qm_bake_options in;
  if (const qm_status status = read_options(given, in); status != QM_OK) return status;
  if (in.threads > 1024) return QM_OUT_OF_RANGE;
  options.parallel_for = guarded_threads(in.threads);
  if (in.supersampling != 0) options.supersampling = in.supersampling;
  if (in.max_samples != 0) options.max_samples = in.max_samples;
  if (in.max_lights != 0) options.max_lights = in.max_lights;
  options.draft = in.draft != 0;
  options.grid_spacing = in.grid_spacing;
  if (in.progress != nullptr) {
    options.progress = [in](double done) { return in.progress(in.user, done) != 0; };
  }
  if (in.textures != nullptr) options.texture_image = in.textures->found_image;
  if (in.texture_image != nullptr) {
    options.texture_image = [in](std::string_view name) -> std::optional<Image> {
      Image image;
      const uint8_t* rgba =
          in.texture_image(in.user, std::string(name).c_str(), &image.width, &image.height);
      const std::uint64_t pixels = std::uint64_t{image.width} * image.height;
      if (rgba == nullptr || pixels == 0 || pixels > SIZE_MAX / 4) return std::nullopt;
      image.rgba.assign(rgba, rgba + static_cast<size_t>(4 * pixels));
      return image;
    };
  }
  return QM_OK;
}

std::span<const float> strengths_of(const qm_bake& bake, const float* strengths) {
  return {strengths, strengths != nullptr ? bake.light.styles.size() : 0};
}

} // namespace

qm_status qm_level_get_atlas_page(const qm_level* level, size_t page, qm_atlas_page* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_atlas_page> {
    const AtlasPage* item = item_at(l.level.atlas().pages, page);
    if (item == nullptr) return std::nullopt;
    return qm_atlas_page{0, item->width, item->height};
  });
}

qm_status qm_level_get_chart(const qm_level* level, size_t chart, qm_chart* out) {
  return get(level, out, [=](const qm_level& l) -> std::optional<qm_chart> {
    const Chart* item = item_at(l.level.atlas().charts, chart);
    if (item == nullptr) return std::nullopt;
    return qm_chart{0,       item->mesh,  item->page,   item->x,
                    item->y, item->width, item->height, item->luxel_size};
  });
}

qm_status qm_level_get_luxels(const qm_level* level, size_t chart, uint32_t samples, double inset,
                              qm_luxel* out, size_t capacity, size_t* count) {
  if (level == nullptr || count == nullptr) return QM_NULL_ARGUMENT;
  const Atlas& atlas = level->level.atlas();
  const Chart* item = item_at(atlas.charts, chart);
  if (item == nullptr || samples < 1 || samples > 16 || !detail::is_finite(inset) || inset < 0)
    return QM_OUT_OF_RANGE;
  return guarded([&] {
    std::vector<qm_luxel> luxels;
    for (const Luxel& luxel :
         luxels_of(atlas, *item, level->level.models()[item->mesh].mesh, {samples, inset})) {
      luxels.push_back({luxel.x, luxel.y, to_c(luxel.position), to_c(luxel.normal),
                        to_c(luxel.face_normal), luxel.batch, luxel.triangle});
    }
    return copy_out(luxels, out, capacity, count);
  });
}

qm_status qm_bake_create(const qm_level* level, const qm_bake_options* options, qm_bake** bake,
                         qm_diagnostics** diagnostics) {
  return create(level, bake, diagnostics, [&]() -> qm_status {
    BakeOptions baking;
    if (const qm_status status = read_bake_options(options, baking); status != QM_OK) return status;
    return deliver(compiled::bake(level->level, baking), level->file, bake, diagnostics);
  });
}

void qm_bake_free(qm_bake* bake) { delete bake; }

qm_status qm_bake_get_info(const qm_bake* bake, qm_bake_info* out) {
  return get(bake, out, [](const qm_bake& b) {
    return qm_bake_info{0, b.light.pages.size(), b.light.styles.size(),
                        b.light.pages.size() + b.light.layers.size()};
  });
}

qm_status qm_bake_get_style(const qm_bake* bake, size_t style, qm_light_style* out) {
  return get(bake, out, [=](const qm_bake& b) -> std::optional<qm_light_style> {
    const LightStyle* item = item_at(b.light.styles, style);
    if (item == nullptr) return std::nullopt;
    return qm_light_style{0, to_c(item->name), item->number, item->starts_on};
  });
}

qm_status qm_bake_get_layer(const qm_bake* bake, size_t layer, qm_light_layer* out) {
  return get(bake, out, [=](const qm_bake& b) -> std::optional<qm_light_layer> {
    const size_t pages = b.light.pages.size();
    const LightLayer* item =
        layer < pages ? &b.light.pages[layer] : item_at(b.light.layers, layer - pages);
    if (item == nullptr) return std::nullopt;
    return qm_light_layer{
        0,       item->style, item->page,   item->x,
        item->y, item->width, item->height, as_array_of<float>(item->luxels.data())};
  });
}

qm_status qm_bake_get_lightmap(const qm_bake* bake, size_t page, const float* strengths,
                               uint8_t* rgba, size_t capacity) {
  if (bake == nullptr || rgba == nullptr) return QM_NULL_ARGUMENT;
  if (page >= bake->light.pages.size()) return QM_OUT_OF_RANGE;
  return guarded([&] {
    const Image image = lightmap_image(bake->light, page, strengths_of(*bake, strengths));
    return copy_out(image.rgba, rgba, capacity, nullptr);
  });
}

qm_status qm_bake_light_at(const qm_bake* bake, qm_vec3 point, const float* strengths,
                           qm_light_sample* out) {
  const qm_status status = get(bake, out, [=](const qm_bake& b) -> std::optional<qm_light_sample> {
    const std::optional<LightSample> air =
        light_at(b.light, from_c(point), strengths_of(b, strengths));
    if (!air) return std::nullopt;
    return qm_light_sample{
        0, {air->color[0], air->color[1], air->color[2]}, to_c(air->direction), air->focus};
  });
  return status == QM_OUT_OF_RANGE ? QM_NOT_FOUND : status;
}

qm_status qm_bake_encode(const qm_bake* bake, char* bytes, size_t capacity, size_t* length) {
  if (bake == nullptr || length == nullptr) return QM_NULL_ARGUMENT;
  return guarded([&] { return copy_out(encode_bake(bake->light), bytes, capacity, length); });
}

qm_status qm_bake_decode(const char* bytes, size_t length, qm_bake** bake,
                         qm_diagnostics** diagnostics) {
  return create(bytes, bake, diagnostics,
                [&] { return deliver(decode_bake({bytes, length}), "<bake>", bake, diagnostics); });
}

qm_status qm_bake_is_stale(const qm_bake* bake, const qm_level* level,
                           const qm_bake_options* options, int32_t* out) {
  if (bake == nullptr || level == nullptr || out == nullptr) return QM_NULL_ARGUMENT;
  return guarded([&]() -> qm_status {
    BakeOptions baking;
    if (const qm_status status = read_bake_options(options, baking); status != QM_OK) return status;
    *out = int32_t{compiled::is_stale(bake->light, level->level, baking)};
    return QM_OK;
  });
}
