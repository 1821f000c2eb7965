#pragma once

// The images of a level's textures.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/export/export.hpp>
#include <quakemap/texture/detail/names.hpp>

#include <atomic>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

template <class T> struct LoadedTextures {
  struct Item {
    std::string_view name;
    T image;
    bool has_alpha = false;
  };

  std::vector<Item> items;          ///< Each image once. All that are missing share one.
  std::vector<std::size_t> item_of; ///< For each of Level::textures().
  std::vector<Diagnostic> warnings;

  /// What the image's alpha is multiplied by. Glass without an alpha of its own is half clear.
  [[nodiscard]] double opacity(const Level& level, std::size_t texture) const {
    const bool blended = level.textures()[texture].transparency == Transparency::translucent;
    return blended && !items[item_of[texture]].has_alpha ? 0.5 : 1;
  }
};

inline Diagnostic at_first_use(Diagnostic warning, const Level& level,
                               const LevelTexture& texture) {
  const TriangleSource use = level.source_of(texture.source);
  warning.entity = static_cast<std::uint32_t>(use.entity.index());
  const Source source = use.face ? use.face->source() : use.patch->source();
  Location location = source.location;
  // The name may be on a later line of a patch, where the column would be wrong.
  const std::size_t name = source.text.substr(0, source.text.find('\n')).find(texture.name);
  if (name != std::string_view::npos) {
    location.column += static_cast<std::uint32_t>(name);
    location.offset += static_cast<std::uint32_t>(name);
  }
  return located(std::move(warning), level.map().text(), location);
}

/// Keeps `convert(image)` of each, so that the decoded images need not all be held at once.
template <class Convert>
auto load_textures(const Level& level, const ExportOptions& options, Convert convert) {
  using T = decltype(convert(Image()));
  using Item = typename LoadedTextures<T>::Item;
  std::map<std::string, std::size_t> job_by_key;
  std::vector<const LevelTexture*> jobs;
  for (const LevelTexture& texture : level.textures()) {
    if (job_by_key.try_emplace(texture_key(texture.name), jobs.size()).second) {
      jobs.push_back(&texture);
    }
  }

  std::vector<Result<Item>> results(jobs.size(), {std::nullopt, {}});
  std::atomic<std::size_t> done = 0;
  run_tasks(options.parallel_for, jobs.size(), [&](std::size_t i) {
    if (Result<Image> image = options.textures.image(jobs[i]->name); image.diagnostics().empty()) {
      const bool has_alpha = image->has_alpha();
      results[i] = Item{jobs[i]->name, convert(*std::move(image)), has_alpha};
    } else {
      results[i] = {std::nullopt, std::move(image).diagnostics()};
    }
    if (options.progress) options.progress(++done, jobs.size());
  });

  LoadedTextures<T> loaded;
  DiagnosticList warnings(Limits().max_diagnostics);
  std::set<std::string> said;
  std::optional<std::size_t> placeholder;
  std::vector<std::size_t> item_of_job;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (results[i]) {
      item_of_job.push_back(loaded.items.size());
      loaded.items.push_back(*std::move(results[i]));
      continue;
    }
    if (!placeholder) {
      placeholder = loaded.items.size();
      loaded.items.push_back({"missing", convert(placeholder_image())});
    }
    item_of_job.push_back(*placeholder);
    // A missing palette is said once for all textures.
    const Diagnostic& warning = results[i].diagnostics().front();
    if (said.insert(warning.message).second ||
        warning.message.find(quote(jobs[i]->name)) != std::string::npos) {
      warnings.add(at_first_use(warning, level, *jobs[i]));
    }
  }
  for (const LevelTexture& texture : level.textures()) {
    loaded.item_of.push_back(item_of_job[job_by_key[texture_key(texture.name)]]);
  }
  loaded.warnings = warnings.take();
  return loaded;
}

/// Each as the bytes of a PNG.
inline LoadedTextures<std::string> encode_textures(const Level& level,
                                                   const ExportOptions& options) {
  return load_textures(level, options, [](const Image& image) {
    Result<std::string> png = encode_png(image);
    return png ? *std::move(png) : std::string();
  });
}

} // namespace quakemap::detail
