#pragma once

// The images of a level's textures, for an exporter or a renderer. Link quakemap::texture.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/export/detail/image_report.hpp>
#include <quakemap/export/export.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace quakemap {

/// The result of load_images(). `T` is the type that each Image was converted to.
template <class T> struct LevelImages {
  /// One distinct image, which several textures may share.
  struct Item {
    /// The name of the first texture that shows the image, or "missing" for the placeholder. It is
    /// valid as long as the level.
    std::string_view name;
    T image;                ///< What the `convert` callback returned for the image.
    bool has_alpha = false; ///< Whether any pixel is less than opaque.
  };

  /// Each distinct image once. All missing textures share one placeholder.
  std::vector<Item> items{};
  std::vector<std::size_t> item_of{}; ///< For each of Level::textures(), an index into `items`.

  /// Returns the factor for the alpha of Level::textures()[texture]. It is 0.5 for a translucent
  /// texture whose image has no alpha, and otherwise 1.
  [[nodiscard]] double opacity(const Level& level, std::size_t texture) const {
    const bool blended = level.textures()[texture].transparency == Transparency::translucent;
    return blended && !items[item_of[texture]].has_alpha ? 0.5 : 1;
  }
};

namespace detail {

/// The different images that a level's textures show.
struct ImageJobs {
  std::vector<const LevelTexture*> textures; ///< The first texture that shows each image.
  std::vector<std::size_t> job_of;           ///< An image index for each of Level::textures().
  std::vector<std::uint64_t> sizes;          ///< The number of pixels in each image.

  ImageJobs(const Level& level, const TextureLibrary& library) {
    std::map<std::string, std::size_t> job_by_key;
    for (const LevelTexture& texture : level.textures()) {
      const ShownImage shown = shown_image(library, texture.name);
      const auto [job, is_new] = job_by_key.try_emplace(shown.key, textures.size());
      if (is_new) {
        textures.push_back(&texture);
        sizes.push_back(shown.pixels);
      }
      job_of.push_back(job->second);
    }
  }

  [[nodiscard]] std::optional<Diagnostic> check(const Level& level,
                                                const ExportOptions& options) const {
    std::uint64_t pixels = 0;
    for (std::size_t i = 0; i < textures.size(); ++i) {
      const LevelTexture* texture = textures[i];
      pixels += sizes[i];
      if (pixels <= options.max_texture_pixels) continue;
      return at_first_use(
          limit_error("the number of pixels in all textures up to " + quote(texture->name),
                      "max_texture_pixels", options.max_texture_pixels),
          level, *texture);
    }
    return std::nullopt;
  }
};

} // namespace detail

/// Decodes the image of each of the level's textures from `options.textures`. Only the result of
/// `convert(image)` is kept, so that the images need not all be held at full size. `convert` is
/// called on the threads of `options.parallel_for`.
///
/// A missing or damaged image gets a warning at its first face, and becomes placeholder_image().
/// The call fails only with `limit-exceeded`, if the images exceed
/// ExportOptions::max_texture_pixels.
template <class Convert>
auto load_images(const Level& level, const ExportOptions& options, Convert convert)
    -> Result<LevelImages<decltype(convert(Image()))>> {
  using Images = LevelImages<decltype(convert(Image()))>;
  using Item = typename Images::Item;
  const detail::ImageJobs jobs(level, options.textures);
  if (auto error = jobs.check(level, options)) return {std::nullopt, {*std::move(error)}};

  const std::size_t count = jobs.textures.size();
  std::vector<Result<Item>> results(count, {std::nullopt, {}});
  std::atomic<std::size_t> done = 0;
  detail::run_tasks(options.parallel_for, count, [&](std::size_t i) {
    const std::string_view name = jobs.textures[i]->name;
    if (Result<Image> image = options.textures.image(name); image.diagnostics().empty()) {
      const bool has_alpha = image->has_alpha();
      results[i] = Item{name, convert(*std::move(image)), has_alpha};
    } else {
      results[i] = {std::nullopt, std::move(image).diagnostics()};
    }
    if (options.progress) options.progress(++done, count);
  });

  Images images;
  detail::DiagnosticList warnings(Limits().max_diagnostics);
  std::set<std::string> said;
  std::optional<std::size_t> placeholder;
  std::vector<std::size_t> item_of_job;
  for (std::size_t i = 0; i < count; ++i) {
    if (results[i]) {
      item_of_job.push_back(images.items.size());
      images.items.push_back(*std::move(results[i]));
      continue;
    }
    if (!placeholder) {
      placeholder = images.items.size();
      images.items.push_back({"missing", convert(placeholder_image())});
    }
    item_of_job.push_back(*placeholder);
    // A missing palette is reported once for all textures.
    const Diagnostic& warning = results[i].diagnostics().front();
    if (said.insert(warning.message).second ||
        warning.message.find(detail::quote(jobs.textures[i]->name)) != std::string::npos) {
      warnings.add(detail::at_first_use(warning, level, *jobs.textures[i]));
    }
  }
  for (const std::size_t job : jobs.job_of) images.item_of.push_back(item_of_job[job]);
  return {std::move(images), warnings.take()};
}

namespace detail {

/// Loads each image as the bytes of a PNG file.
inline Result<LevelImages<std::string>> encode_images(const Level& level,
                                                      const ExportOptions& options) {
  return load_images(level, options, [](const Image& image) {
    Result<std::string> png = encode_png(image);
    return png ? *std::move(png) : std::string();
  });
}

} // namespace detail
} // namespace quakemap
