#pragma once

// Quake III's shaders and Doom 3's materials, as rules and texture aliases. The functions are in
// the component quakemap::game.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/files/files.hpp>
#include <quakemap/level/rules.hpp>
#include <quakemap/texture/alias.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap {

/// The language of a material script.
enum class ScriptKind : std::uint8_t {
  shader = 0, ///< Quake III's `.shader`, and that of the games built on it.
  mtr = 1,    ///< Doom 3's and Quake 4's `.mtr`.
};

/// One shader or material, with the details that a game may need beyond its SurfaceRule.
struct Material {
  std::string name{};     ///< The name as written, such as "textures/base/ice".
  std::string file{};     ///< The path of the script, or empty after parse_materials().
  std::uint32_t line = 0; ///< The line of the name in the script, counted from 1.
  /// The surface parameters in lower case, such as "slick", "ladder" or "metalsteps".
  std::vector<std::string> surface_parms{};
  std::string sky_box{}; ///< The common prefix of the sky box's six image names, or empty.
};

/// The contents of a game's shader or material scripts.
struct Materials {
  /// Every shader or material that was read completely, including repeated names. Where a name is
  /// repeated, the first declaration is the one used.
  std::vector<Material> declared{};
  std::vector<SurfaceRule> rules{}; ///< The surface rules, for LevelOptions::materials.
  /// The images that each material shows, for TextureOptions::aliases.
  std::vector<TextureAlias> aliases{};
};

/// Options for load_materials() and parse_materials().
struct MaterialOptions {
  std::string shader_folder = "scripts"; ///< Where load_materials() looks for `.shader` files.
  /// The limit on the size of all scripts together, in bytes. Exceeding it is the error
  /// `limit-exceeded`.
  std::size_t max_size = std::size_t{1} << 25U;
  /// The limit on the number of shaders and materials in all scripts together. Exceeding it is the
  /// error `limit-exceeded`.
  std::size_t max_materials = std::size_t{1} << 18U;
  /// The limit on the number of diagnostics, which works as Limits::max_diagnostics does.
  std::size_t max_diagnostics = Limits().max_diagnostics;
};

/// Parses one Quake III shader script or Doom 3 material script from memory.
///
/// A shader that has an error is skipped, so a result may have both a value and errors. There is no
/// value if the text is in an unsupported encoding, or exceeds a limit.
Result<Materials> parse_materials(std::string_view text, ScriptKind kind,
                                  const MaterialOptions& options = {});

/// Loads one shader or material script from a file. The file extension `.mtr` selects
/// ScriptKind::mtr, and any other ScriptKind::shader. Fails as parse_materials() does, or with
/// `file-error` if the file cannot be read.
Result<Materials> load_materials(const std::filesystem::path& path,
                                 const MaterialOptions& options = {});

/// Loads all of a game's shader and material scripts. These are every `.mtr` file, and every
/// `.shader` file that is in MaterialOptions::shader_folder or in no folder.
///
/// An image that has no script gets a rule too, because a game with scripts infers nothing from a
/// texture's name. A damaged shader is only a warning here, and the only failure is
/// `limit-exceeded`.
Result<Materials> load_materials(const Files& files, const MaterialOptions& options = {});

} // namespace quakemap
