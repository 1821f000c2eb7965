// Reads scripts in order of precedence, and makes one rule and one alias for each name.

#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/files/detail/file_table.hpp>
#include <quakemap/game/detail/mtr_reader.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace quakemap {
namespace detail {
namespace {

ScriptKind script_kind_of(std::string_view path) {
  return folded_name(path).ends_with(".mtr") ? ScriptKind::mtr : ScriptKind::shader;
}

/// A rule's pattern for this name and no other.
std::string whole_name_pattern(std::string_view key) {
  std::string pattern = "/";
  for (const char c : key) pattern.append(c == '*' ? 1 : 0, '\\') += c;
  return pattern;
}

class MaterialCollector {
public:
  MaterialCollector(const MaterialOptions& options, Severity severity)
      : diagnostics(options.max_diagnostics), most_(options.max_size), room_(options.max_size),
        most_materials_(options.max_materials), severity_(severity) {}

  /// How many more bytes of script fit within max_size.
  [[nodiscard]] std::size_t room() const { return room_; }

  void refuse(const std::string& file) {
    Diagnostic error = limit_error("the size of the scripts", "max_size", most_);
    error.file = file;
    diagnostics.add(std::move(error));
  }

  void report(std::vector<Diagnostic> problems, const std::string& file) {
    for (Diagnostic& problem : in_file(std::move(problems), file)) {
      problem.severity = severity_;
      diagnostics.add(std::move(problem));
    }
  }

  /// Returns false if none of the script could be read.
  bool add_script(std::string_view bytes, ScriptKind kind, const std::string& file) {
    if (bytes.size() > room_) {
      refuse(file);
      return false;
    }
    room_ -= bytes.size();
    Result<std::string> decoded = foreign_text(bytes, {});
    if (!decoded) {
      report(std::move(decoded).diagnostics(), file);
      return false;
    }
    const GameText text(file, *std::move(decoded));
    const Script script{text, kind, diagnostics, severity_};
    BlockReader blocks(script);
    while (const std::optional<ScriptBlock> block = blocks.next()) {
      if (all_.declared.size() == most_materials_) {
        diagnostics.add(
            text.at(script.offset_of(block->name),
                    limit_error("the count of shaders", "max_materials", most_materials_)));
      } else {
        add_block(script, *block);
      }
    }
    return true;
  }

  /// Adds a rule for each image without a script. Tool textures are left to the preset, so that a
  /// missing script does not make clip brushes visible.
  void add_plain_images(const Files& files, bool blended) {
    const auto is_plain = [](std::string_view name) {
      return name.starts_with("textures/") && !name.starts_with("textures/common/") &&
             extension_rank(name) < texture_extensions.size();
    };
    for (const ListedFile* image : files_where(files, is_plain)) {
      const auto [claim, is_new] = claims_.try_emplace(material_key(image->name));
      if (!is_new) continue;
      SurfaceRule& rule = all_.rules.emplace_back();
      rule.texture = whole_name_pattern(claim->first);
      if (!blended) continue;
      rule.hides = false;
      rule.transparency = Transparency::translucent;
    }
  }

  Result<Materials> finish(bool readable = true) && {
    if (!readable || diagnostics.stopped()) return {std::nullopt, diagnostics.take()};
    return {std::move(all_), diagnostics.take()};
  }

  DiagnosticList diagnostics;

private:
  /// The declaration that currently owns a name.
  struct Claim {
    std::size_t index = 0; ///< The index in both the rules and the aliases.
    /// The name starts with `textures/`, as any that a Quake III face refers to does.
    bool in_textures = false;
    bool lacks_looks = false; ///< It is a `name:q3map`, which only the compiler reads.
  };

  void add_block(const Script& script, ScriptBlock block) {
    constexpr std::string_view compiler_only = ":q3map";
    const std::string_view written = block.name;
    const bool lacks_looks = folded_name(written).ends_with(compiler_only);
    if (lacks_looks) block.name.remove_suffix(compiler_only.size());
    Meaning meaning = script.kind == ScriptKind::mtr ? MtrReader(block).read()
                                                     : ShaderReader(script, block, bases_).read();
    meaning.material.name = written;
    meaning.material.file = script.text.name();
    meaning.material.line = script.text.locate(script.offset_of(written)).line;
    all_.declared.push_back(std::move(meaning.material));

    const std::string key = material_key(block.name);
    if (key.empty()) return;
    meaning.alias.name = key;
    meaning.rule.texture = whole_name_pattern(key);
    const bool in_textures = without_textures_folder(written).size() < written.size();
    const auto [entry, is_new] =
        claims_.try_emplace(key, Claim{all_.rules.size(), in_textures, lacks_looks});
    Claim& claim = entry->second;
    if (is_new) {
      all_.rules.push_back(std::move(meaning.rule));
      all_.aliases.push_back(std::move(meaning.alias));
    } else if (in_textures && !claim.in_textures) {
      claim = {claim.index, true, lacks_looks};
      all_.rules[claim.index] = std::move(meaning.rule);
      all_.aliases[claim.index] = std::move(meaning.alias);
    } else if (claim.lacks_looks && !lacks_looks) {
      claim.lacks_looks = false;
      take_looks(claim.index, meaning);
    }
  }

  void take_looks(std::size_t index, const Meaning& drawn) {
    SurfaceRule& rule = all_.rules[index];
    rule.transparency = drawn.rule.transparency;
    rule.two_sided = drawn.rule.two_sided;
    if (rule.transparency != Transparency::opaque) rule.hides = false;
    all_.aliases[index].images = drawn.alias.images;
    all_.aliases[index].alpha = drawn.alias.alpha;
  }

  std::size_t most_;
  std::size_t room_;
  std::size_t most_materials_;
  Severity severity_;
  Materials all_;
  ShaderBases bases_;
  std::unordered_map<std::string, Claim> claims_;
};

/// Returns the scripts in shaderlist.txt first, as q3map2 reads them. The engine reads the others
/// too, so they follow, sorted by name, as all of Doom 3's are.
std::vector<const ListedFile*> scripts_in_order(const Files& files, const std::string& folder) {
  const auto is_in_folder = [&folder](std::string_view name) {
    const std::string_view own = folder_of(name);
    return own.empty() || own == folder || own.ends_with('/' + folder);
  };
  std::map<std::string, std::size_t, std::less<>> listed;
  for (const ListedFile* list : files_where(files, [&](std::string_view name) {
         return file_name_of(name) == "shaderlist.txt" && is_in_folder(name);
       })) {
    const Result<FilePart> part = list->extent.read({.count = 1U << 20U});
    const Result<std::string> text = foreign_text(part ? part->bytes : "", {});
    for (std::size_t first = 0; text && first < text->size();) {
      const auto [end, next] = line_from(*text, first);
      const std::string_view line = std::string_view(*text).substr(first, end - first);
      listed.try_emplace(folded_name(trimmed(line.substr(0, line.find("//")))) + ".shader",
                         listed.size());
      first = next;
    }
  }
  std::vector<const ListedFile*> scripts = files_where(files, [&](std::string_view name) {
    return name.ends_with(".mtr") || (name.ends_with(".shader") && is_in_folder(name));
  });
  const auto order = [&listed](const ListedFile* script) {
    const auto found = listed.find(file_name_of(script->name));
    return std::pair(found == listed.end() ? listed.size() : found->second,
                     std::string_view(script->name));
  };
  detail::sort(scripts.begin(), scripts.end(),
               [&](const ListedFile* a, const ListedFile* b) { return order(a) < order(b); });
  return scripts;
}

Result<Materials> read_one_script(std::string_view bytes, ScriptKind kind, const std::string& file,
                                  const MaterialOptions& options) {
  MaterialCollector collector(options, Severity::error);
  const bool readable = collector.add_script(bytes, kind, file);
  return std::move(collector).finish(readable);
}

} // namespace
} // namespace detail

Result<Materials> parse_materials(std::string_view text, ScriptKind kind,
                                  const MaterialOptions& options) {
  return detail::read_one_script(text, kind, "", options);
}

Result<Materials> load_materials(const std::filesystem::path& path,
                                 const MaterialOptions& options) {
  using namespace detail;
  const std::string name = utf8_of(path);
  const Result<FileBytes> file = read_file(path, {});
  if (!file) return {std::nullopt, in_file(file.diagnostics(), name)};
  return read_one_script(file->bytes, script_kind_of(name), name, options);
}

Result<Materials> load_materials(const Files& files, const MaterialOptions& options) {
  using namespace detail;
  MaterialCollector collector(options, Severity::warning);
  const auto scripts = scripts_in_order(files, folder_prefix(options.shader_folder));
  bool has_shaders = false;
  for (const ListedFile* script : scripts) {
    if (collector.diagnostics.stopped()) break;
    const ScriptKind kind = script_kind_of(script->name);
    has_shaders |= kind == ScriptKind::shader;
    const Result<FilePart> all = script->extent.read({.most = collector.room()});
    if (all) {
      collector.add_script(all->bytes, kind, script->path());
    } else if (all.diagnostics()[0].code == Code::limit_exceeded) {
      collector.refuse(script->path());
    } else {
      collector.report({unreadable("this script", all.diagnostics()[0])}, script->path());
    }
  }
  if (scripts.empty()) {
    collector.diagnostics.add(make_warning(
        Code::missing_texture, "there is no .shader or .mtr script; give the folder that holds " +
                                   quote(options.shader_folder) + " or the game's archives"));
  } else {
    // Doom 3 blends an image that has no material.
    collector.add_plain_images(files, !has_shaders);
  }
  return std::move(collector).finish();
}

} // namespace quakemap
