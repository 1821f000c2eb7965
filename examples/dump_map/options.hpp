#pragma once

#include <quakemap/core/limits.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/map/dialect.hpp>
#include <quakemap/mesh/atlas.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace dump_map {

/// Converts UTF-8 text to a path. Options hold paths as text, to show in messages. Windows would
/// read a plain string in its code page, and lose characters.
inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

/// Returns the file extension in lower case, such as ".map".
std::string ending_of(const std::string& path);

enum class ExitCode : std::uint8_t { done = 0, bad_map = 1, bad_usage_or_file = 2 };

enum class Mode : std::uint8_t { describe, stats, json, check, level, output };

enum class OutputFormat : std::uint8_t { map, glb, obj, png };

enum class Outlook : std::uint8_t { start, overview };

struct Options {
  std::string file; ///< "-" is standard input.
  Mode mode = Mode::describe;
  bool lint = false; ///< With Mode::check or Mode::level.
  bool strict = false;
  std::optional<quakemap::Game> game;
  std::string rules;
  std::vector<std::string> entities;
  std::string game_config;
  bool materials = false;
  bool prefabs = false;
  std::uint64_t max_unpacked_size = std::uint64_t{1} << 31U;
  std::size_t max_script_size = std::size_t{1} << 25U;
  std::size_t max_prefab_depth = 16;
  std::size_t max_prefab_faces = std::size_t{1} << 20U;
  unsigned threads = 0; ///< 0 is one for each core.
  quakemap::Limits limits;
  std::size_t max_texture_pixels = std::size_t{1} << 28U;

  std::string output; ///< For Mode::output.
  OutputFormat format = OutputFormat::map;
  std::optional<quakemap::Dialect> to;
  std::vector<std::string> textures;
  std::string palette;
  bool keep_hidden = false;
  bool merge_faces = false;
  double scale = 1.0 / 32;
  std::optional<Outlook> view; ///< Absent: from the player start if there is one.
  unsigned width = 1280;
  unsigned height = 720;
  std::vector<quakemap::Vec3> from;   ///< Viewpoints, in map units.
  std::optional<quakemap::Vec3> look; ///< The direction of a picture's camera.

  bool bake = false;
  unsigned supersampling = 1;
  bool lightmap_uvs = false;
  quakemap::AtlasOptions atlas;

  bool seal = false; ///< Also with --vis and --pointfile.
  bool vis = false;
  std::string point_file;
  std::size_t max_cells = quakemap::LevelOptions().max_cells;

  /// The input as diagnostics name it.
  [[nodiscard]] std::string_view input_name() const {
    return file == "-" ? std::string_view("<stdin>") : file;
  }
};

/// The options, or the code to exit with once help, the version or a usage error is printed.
std::variant<Options, ExitCode> read_command_line(const std::vector<std::string>& arguments);

} // namespace dump_map
