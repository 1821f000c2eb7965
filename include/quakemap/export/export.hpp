#pragma once

// Exporting a Level as glTF or OBJ. The functions are in the optional component quakemap::export.
//
// Both formats are right-handed with Y up: the map's (x, y, z) becomes (x, z, -y). A level built in
// any Space is converted to those axes, and keeps only its scale. glTF's unit is the metre, for
// which a scale of 1/32 is suitable.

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

/// Options for the export functions and load_images().
struct ExportOptions {
  /// The source of the images. Build the level with texture sizes from the same library. Each
  /// texture that the library lacks gets the placeholder, and one warning at its first face.
  TextureLibrary textures{};
  /// Whether glTF viewers filter magnified textures. If false, texels show as squares, as in Quake.
  bool smooth_textures = false;
  /// Decodes and encodes textures in parallel. If empty, the calling thread does all the work.
  ParallelFor parallel_for{};
  /// A callback for progress, called as each texture is done. It must be thread-safe: the threads
  /// of `parallel_for` may call it at the same time.
  std::function<void(std::size_t done, std::size_t total)> progress{};
  /// The most pixels in all the images that the level uses, together. More is the error
  /// `limit-exceeded`, reported before any image is decoded.
  std::size_t max_texture_pixels = std::size_t{1} << 28U;
  /// The lightmaps for a .glb file: none, or one image for each of Level::atlas().pages, such as
  /// lightmap_images() returns. They use Quake's scale, where 128 shows a texture's own colour.
  std::vector<Image> lightmaps{};
  /// Restricts an .obj file to what this view of the level may see. If null, the whole level is
  /// written.
  const View* view = nullptr;
};

/// One output file of an export, held in memory.
struct ExportedFile {
  /// The file's path in UTF-8, relative to the output folder, with forward slashes.
  std::string name;
  std::string bytes; ///< The file's contents.
};

/// Exports a level as the bytes of a .glb file, textures included. Node i is Level::entities()[i],
/// with the entity's properties as its extras. It fails with `limit-exceeded` if the textures
/// exceed ExportOptions::max_texture_pixels or the file reaches 4 GiB, and with `invalid-argument`
/// if ExportOptions::lightmaps do not match the level's pages.
Result<std::string> export_glb(const Level& level, const ExportOptions& options = {});

/// Exports a level as OBJ, and returns the files without writing them. For the `file_name`
/// "NAME.obj" these are, in order, a PNG in NAME_textures/ for each texture, NAME.mtl and NAME.obj.
/// It fails with `invalid-argument` if the name has a slash or a control character, and with
/// `limit-exceeded` if the textures exceed ExportOptions::max_texture_pixels.
Result<std::vector<ExportedFile>> export_obj(const Level& level, std::string_view file_name,
                                             const ExportOptions& options = {});

/// Returns the files of export_glb() or export_obj(), chosen by the file extension of `path`.
/// Nothing is written.
Result<std::vector<ExportedFile>> export_files(const Level& level,
                                               const std::filesystem::path& path,
                                               const ExportOptions& options = {});

/// Writes exported files into `folder`, and returns the number of bytes. No old file is replaced
/// until all the new files are on the disk. It fails with `file-error`, and with `unsafe-path`
/// rather than write a texture through a symbolic link.
Result<std::size_t> save_files(const std::vector<ExportedFile>& files,
                               const std::filesystem::path& folder);

/// Exports a level with export_files() and writes it with save_files(), into the folder of `path`.
/// Returns the number of bytes written.
Result<std::size_t> save_level(const Level& level, const std::filesystem::path& path,
                               const ExportOptions& options = {});

} // namespace quakemap
