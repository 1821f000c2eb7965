#pragma once

// A Level as glTF or OBJ. The functions are in the optional component quakemap::export.
//
// Both formats are right-handed with Y up: the map's (x, y, z) becomes (x, z, -y). A level built in
// any Space is turned to that, and keeps only its scale. glTF counts in metres, which 1/32 suits.

#include <quakemap/core/parallel.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/texture/library.hpp>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap {

class View;

struct ExportOptions {
  /// Give the level its sizes from the same library. Each texture that it lacks gets the
  /// placeholder, and one warning at its first face.
  TextureLibrary textures{};
  /// Whether glTF viewers blend between texels close up. Off, they show squares, as Quake does.
  bool smooth_textures = false;
  /// Textures are decoded and encoded in parallel.
  ParallelFor parallel_for{};
  /// Called as each texture is done, from the threads of `parallel_for`, perhaps several at once.
  std::function<void(std::size_t done, std::size_t total)> progress{};
  /// In all the images that the level uses, together. More is the error `limit-exceeded`, before
  /// any is decoded.
  std::size_t max_texture_pixels = std::size_t{1} << 28U;
  /// For a .glb: none, or an image for each of Level::atlas().pages, such as lightmap_images()
  /// gives. They are in Quake's scale, where 128 shows a texture's own colour.
  std::vector<Image> lightmaps{};
  /// For an .obj: if not null, only what this view of the level may see is written.
  const View* view = nullptr;
};

struct ExportedFile {
  std::string name; ///< In UTF-8, relative to the OBJ's folder, with forward slashes.
  std::string bytes;
};

/// The bytes of a .glb file, textures included. Node i is Level::entities()[i], with the entity's
/// properties as its extras. It fails with `limit-exceeded` past `max_texture_pixels` or from 4 GiB
/// on, and with `invalid-argument` if `lightmaps` do not fit the level's pages.
Result<std::string> export_glb(const Level& level, const ExportOptions& options = {});

/// For the `file_name` "NAME.obj": a PNG in NAME_textures/ for each texture, then NAME.mtl, and
/// last that file. It fails with `invalid-argument` if the name has a slash or a control character,
/// and with `limit-exceeded` past `max_texture_pixels`.
Result<std::vector<ExportedFile>> export_obj(const Level& level, std::string_view file_name,
                                             const ExportOptions& options = {});

/// The files of export_glb() or export_obj(), by the extension of `path`. Nothing is written.
Result<std::vector<ExportedFile>> export_files(const Level& level,
                                               const std::filesystem::path& path,
                                               const ExportOptions& options = {});

/// Writes exported files into `folder`, and gives the count of bytes. No old file is replaced until
/// all the new ones are on the disk. It fails with `file-error`, and with `unsafe-path` rather than
/// write a texture through a link.
Result<std::size_t> save_files(const std::vector<ExportedFile>& files,
                               const std::filesystem::path& folder);

/// export_files() and then save_files(), into the folder of `path`.
Result<std::size_t> save_level(const Level& level, const std::filesystem::path& path,
                               const ExportOptions& options = {});

} // namespace quakemap
