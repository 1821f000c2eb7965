#include "options.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/core/transform.hpp>
#include <quakemap/core/version.hpp>
#include <quakemap/map/values.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <functional>
#include <locale>
#include <memory>
#include <vector>

namespace dump_map {
namespace {

/// The names of an enum's values, in order.
template <class Enum>
std::vector<std::string> names_of(std::optional<Enum> parse(std::string_view)) {
  std::vector<std::string> names;
  while (const std::optional<Enum> next = parse(to_string(static_cast<Enum>(names.size())))) {
    names.emplace_back(to_string(*next));
  }
  return names;
}

/// Shows an option's value and default, and not the long lists of what it excludes or accepts.
struct ShortHelp : CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    if (option->get_type_size() == 0 || option->get_positional()) return {};
    const std::string type = option->get_type_name();
    const std::string fallback = option->get_default_str();
    return ' ' + type.substr(0, type.find(':')) + (fallback.empty() ? "" : '=' + fallback);
  }
};

/// An option that takes one of `names`, which its help lists after `help`.
void add_choice(CLI::App& app, const char* flag, const char* type,
                const std::vector<std::string>& names, std::string help,
                const std::function<void(const std::string&)>& set) {
  help += " one of:";
  for (std::size_t i = 0; i < names.size(); ++i) {
    help += (i % 4 == 0 && names.size() > 2 ? "\n  " : " ") + names[i];
  }
  app.add_option_function<std::string>(flag, set, help)
      ->type_name(type)
      ->check(CLI::IsMember(names));
}

void add_modes(CLI::App& app, Options& options) {
  app.option_defaults()->group("What to do (by default, describe the map)");
  std::vector<CLI::Option*> flags;
  const auto add = [&](const char* name, Mode mode, const char* help) {
    CLI::Option* flag =
        app.add_flag_callback(name, [&options, mode] { options.mode = mode; }, help);
    for (CLI::Option* other : flags) flag->excludes(other);
    flags.push_back(flag);
  };
  add("--stats", Mode::stats, "Print totals, as one JSON object");
  add("--json", Mode::json, "Print the whole map, as one JSON object");
  add("--level", Mode::level, "Print the built level, as one JSON object");
  add("--check", Mode::check, "Print diagnostics only");
  CLI::Option* lint = app.add_flag("--lint", options.lint,
                                   "--check, and the level's links, textures, rules and keys");
  CLI::Option* output = app.add_option("-o,--output", options.output,
                                       "Write OUT.map, or the level as OUT.glb, OUT.obj or OUT.png")
                            ->type_name("OUT");
  for (CLI::Option* other : flags) output->excludes(other);
  lint->excludes("--stats", "--json", "--output");

  std::vector<std::string> writable = names_of(quakemap::parse_dialect);
  writable.resize(static_cast<std::size_t>(quakemap::Dialect::qtest));
  add_choice(app, "--to", "DIALECT", writable, "Convert OUT.map to",
             [&options](const std::string& name) { options.to = quakemap::parse_dialect(name); });
  app.add_flag("--strict", options.strict, "Fail on warnings too");
}

void add_game_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("The game and its files");
  add_choice(app, "--game", "NAME", names_of(quakemap::parse_game), "Where the file cannot tell,",
             [&options](const std::string& name) { options.game = quakemap::parse_game(name); });
  app.add_option("--game-config", options.game_config, "TrenchBroom's GameConfig.cfg")
      ->type_name("FILE");
  app.add_option("--rules", options.rules, "Your game's surface rules")->type_name("FILE");
  app.add_option("--entities", options.entities, "An .fgd, .def or .ent file; may repeat")
      ->type_name("FILE")
      ->allow_extra_args(false);
  app.add_option("--textures", options.textures, "A folder, WAD, PAK, PK3 or PK4; may repeat")
      ->type_name("PATH")
      ->allow_extra_args(false);
  app.add_option("--palette", options.palette, "The game's palette")->type_name("FILE");
  app.add_flag("--materials", options.materials, "Read .shader and .mtr scripts from --textures");
  app.add_flag("--prefabs", options.prefabs, "Expand misc_external_map");
}

void add_mesh_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Meshes");
  app.add_option("--scale", options.scale, "Output units for each map unit (default: 1/32)")
      ->type_name("N");
  app.add_flag("--merge-faces", options.merge_faces, "Join flush faces that look alike");
  app.add_flag("--keep-hidden", options.keep_hidden, "Keep faces that other brushes cover");
}

/// Such as "0,-64,24". Throws CLI::ValidationError.
quakemap::Vec3 numbers_of(const char* flag, std::string text, std::ptrdiff_t count) {
  const bool counted = std::count(text.begin(), text.end(), ',') == count - 1;
  std::replace(text.begin(), text.end(), ',', ' ');
  const std::optional<quakemap::Vec3> numbers =
      quakemap::parse_vector(text + (count == 2 ? " 0" : ""));
  if (!counted || !numbers || length(*numbers) > 1e9) {
    throw CLI::ValidationError(flag, "must be " + std::to_string(count) +
                                         " numbers within +-1e9, with commas between");
  }
  return *numbers;
}

void add_picture_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Pictures");
  const auto set_from = [&options](const std::vector<std::string>& points) {
    for (const std::string& point : points) options.from.push_back(numbers_of("--from", point, 3));
  };
  const auto set_look = [&options](const std::string& text) {
    const quakemap::Vec3 angles = numbers_of("--look", text, 2);
    options.look = (quakemap::rotation({0, 0, 1}, angles.x) *
                    quakemap::rotation({0, -1, 0}, angles.y))({1, 0, 0});
  };
  app.add_option_function<std::vector<std::string>>("--from", set_from,
                                                    "A viewpoint in map units; may repeat")
      ->type_name("X,Y,Z")
      ->allow_extra_args(false);
  app.add_option_function<std::string>("--look", set_look,
                                       "Where OUT.png looks, in degrees from +X and upwards")
      ->type_name("YAW,PITCH");
  add_choice(app, "--view", "NAME", {"start", "overview"}, "Where OUT.png looks from,",
             [&options](const std::string& name) {
               options.view = name == "start" ? Outlook::start : Outlook::overview;
             });
  app.add_option("--width", options.width, "Of OUT.png, in pixels")
      ->type_name("N")
      ->check(CLI::Range(1, 8192))
      ->capture_default_str();
  app.add_option("--height", options.height, "Of OUT.png, in pixels")
      ->type_name("N")
      ->check(CLI::Range(1, 8192))
      ->capture_default_str();
}

void add_light_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Light");
  const auto set_luxel = [&options](double size) {
    if (!(size >= 1.0 / 1024 && size <= 65536)) {
      throw CLI::ValidationError("--luxel", "must be between 1/1024 and 65536");
    }
    options.atlas.luxel_size = size;
    options.lightmap_uvs = true;
  };
  app.add_flag("--bake", options.bake, "Bake lightmaps for OUT.glb or OUT.png");
  app.add_option("--supersampling", options.supersampling,
                 "Samples along each side of a baked pixel")
      ->type_name("N")
      ->check(CLI::Range(1, 4))
      ->needs("--bake");
  app.add_option_function<double>("--luxel", set_luxel,
                                  "Map units to a lightmap's pixel (default: 16)")
      ->type_name("N");
}

void add_sealing_options(CLI::App& app, Options& options) {
  app.option_defaults()->group("Sealing and visibility");
  for (CLI::Option* option :
       {app.add_flag("--seal", options.seal, "Look for a leak; without one, remove the outside"),
        app.add_option("--pointfile", options.point_file, "Write the leak's trail; implies --seal")
            ->type_name("OUT.pts"),
        app.add_flag("--vis", options.vis, "Find what each --from sees; implies --seal")}) {
    option->excludes("--stats", "--json");
  }
}

/// Comes after settle_output(). Throws CLI::ValidationError.
void settle_sealing(const CLI::App& app, Options& options) {
  const std::string ending = ending_of(options.point_file);
  if (app.count("--pointfile") != 0 && ending != ".pts" && ending != ".lin") {
    throw CLI::ValidationError("--pointfile", "must end in .pts or .lin");
  }
  options.seal = options.seal || options.vis || !options.point_file.empty();
  if (!options.seal) return;
  if (options.mode == Mode::describe) options.mode = Mode::check;
  if (options.mode == Mode::output && options.format == OutputFormat::map) {
    throw CLI::ValidationError("--seal", "works on a built level, so not with -o OUT.map");
  }
}

/// Sets the mode and format from -o. Throws CLI::ValidationError.
void settle_output(const CLI::App& app, Options& options) {
  if (!(options.scale >= 1e-6 && options.scale <= 1e6)) {
    throw CLI::ValidationError("--scale", "must be between 0.000001 and 1000000");
  }
  if (app.count("--output") != 0) {
    const std::vector<std::string> endings{".map", ".glb", ".obj", ".png"};
    const auto found = std::find(endings.begin(), endings.end(), ending_of(options.output));
    if (found == endings.end())
      throw CLI::ValidationError("-o", "must end in .map, .glb, .obj or .png");
    options.format = static_cast<OutputFormat>(found - endings.begin());
    options.mode = Mode::output;
  }
  if (options.lint && options.mode == Mode::describe) options.mode = Mode::check;
  if (options.to && (options.mode != Mode::output || options.format != OutputFormat::map)) {
    throw CLI::ValidationError("--to", "needs -o OUT.map");
  }
}

void add_limits(CLI::App& app, Options& options) {
  app.option_defaults()->group("Limits");
  quakemap::Limits& limits = options.limits;
  const auto add = [&app](const char* name, auto& limit, const char* help, double most = 4e9) {
    app.add_option(name, limit, help)
        ->type_name("N")
        ->check(CLI::Range(1.0, most))
        ->default_str(std::to_string(static_cast<std::size_t>(limit)));
  };
  add("--max-file-size", limits.max_file_size, "Bytes in the file");
  add("--max-brush-faces", limits.max_brush_faces, "Faces in one brush");
  add("--max-patch-size", limits.max_patch_size, "Control points along a patch's side");
  add("--max-patch-triangles", limits.max_patch_triangles, "Triangles from one patch");
  add("--max-patch-hulls", limits.max_patch_hulls, "Collision hulls from all patches");
  add("--max-clipping-steps", limits.max_clipping_steps, "Work on brushes that overlap");
  add("--max-texture-pixels", options.max_texture_pixels, "Pixels in all textures together");
  add("--max-luxels", options.atlas.max_luxels, "Pixels in all lightmaps together");
  add("--max-unpacked-size", options.max_unpacked_size, "Bytes that one PK3 unpacks to", 1e15);
  add("--max-script-size", options.max_script_size, "Bytes in all shader scripts together");
  add("--max-prefab-depth", options.max_prefab_depth, "Prefabs inside one another");
  add("--max-prefab-faces", options.max_prefab_faces, "Faces that prefabs add");
  add("--max-cells", options.max_cells, "Cells of empty space, for sealing");
  add("--max-nesting", limits.max_nesting, "Braces inside one another");
  add("--max-coordinate", limits.max_coordinate, "Map units from the origin");
  add("--max-diagnostics", limits.max_diagnostics, "Diagnostics from each stage");
}

} // namespace

std::string ending_of(const std::string& path) {
  std::string ending = path.substr(std::min(path.rfind('.'), path.size()));
  for (char& c : ending) c = std::tolower(c, std::locale::classic());
  return ending;
}

std::variant<Options, ExitCode> read_command_line(const std::vector<std::string>& arguments) {
  Options options;
  CLI::App app("Reads a Quake-family .map file. With no other flag, describes it for a person.",
               "dump_map");
  app.footer("Exit codes: 0 done, perhaps with warnings; 1 the map has errors or passes a limit;\n"
             "2 bad usage, or a file could not be read or written.");
  app.formatter(std::make_shared<ShortHelp>());
  app.get_formatter()->column_width(38);
  app.allow_windows_style_options(false); // A path may start with a slash.
  app.set_version_flag("--version", "dump_map " + std::string(quakemap::version));
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return "dump_map: " + quakemap::printable(error.what()) + "\nRun with --help for the flags.\n";
  });
  app.add_option("FILE", options.file,
                 "A .map, .lvl or .bzw file, or - for standard input; or a game's .fgd, .def, "
                 ".ent, .shader, .mtr or .cfg")
      ->required();
  app.add_option("--threads", options.threads, "Threads to use (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024));
  add_modes(app, options);
  add_game_options(app, options);
  add_mesh_options(app, options);
  add_sealing_options(app, options);
  add_light_options(app, options);
  add_picture_options(app, options);
  add_limits(app, options);

  try {
    // CLI11 takes them last first, without the program's name.
    app.parse(
        std::vector<std::string>(arguments.rbegin(), arguments.rend() - int{!arguments.empty()}));
    settle_output(app, options);
    settle_sealing(app, options);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::done : ExitCode::bad_usage_or_file;
  }
  return options;
}

} // namespace dump_map
