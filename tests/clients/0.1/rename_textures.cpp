// Usage: rename_textures IN OUT OLD=NEW... - renames textures on faces and patches.
#include <quakemap/core/report.hpp>
#include <quakemap/map/load.hpp>
#include <quakemap/write/edits.hpp>
#include <quakemap/write/save.hpp>

#include <cstddef>
#include <exception>
#include <iostream>
#include <string_view>
#include <utility>
#include <vector>

namespace {

namespace qm = quakemap;

// Old and new names. Each surface is renamed at most once.
using Renames = std::vector<std::pair<std::string_view, std::string_view>>;

int usage() {
  std::cerr << "usage: rename_textures IN OUT OLD=NEW...\n";
  return 2;
}

template <class T> bool report(const qm::Result<T>& result, std::string_view path) {
  std::cerr << qm::format_diagnostics(result.diagnostics(), path);
  return static_cast<bool>(result);
}

// Records the renames for a range of faces or patches, and counts them.
template <class Surfaces>
std::size_t rename_all(qm::Edits& edits, const Surfaces& surfaces, const Renames& renames) {
  std::size_t count = 0;
  for (const auto surface : surfaces) {
    for (const auto& [from, to] : renames) {
      if (!qm::same_texture(surface.texture(), from)) continue;
      edits.set_texture(surface, to);
      ++count;
      break;
    }
  }
  return count;
}

} // namespace

int main(int argc, char** argv) try {
  if (argc < 4) return usage();
  const char* in = argv[1];
  const char* out = argv[2];

  Renames renames;
  for (int i = 3; i < argc; ++i) {
    const std::string_view pair = argv[i];
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos || equals == 0 || equals + 1 == pair.size()) {
      return usage();
    }
    renames.emplace_back(pair.substr(0, equals), pair.substr(equals + 1));
  }

  const auto map = qm::load(in);
  if (!report(map, in)) return 1;

  qm::Edits edits(*map);
  std::size_t faces = 0;
  for (const auto brush : map->brushes()) faces += rename_all(edits, brush.faces(), renames);
  const std::size_t patches = rename_all(edits, map->patches(), renames);

  const auto edited = qm::apply_edits(edits);
  if (!report(edited, in) || !report(qm::save(*edited, out), out)) return 1;

  std::cout << "faces changed: " << faces << "\npatches changed: " << patches << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << "rename_textures: " << error.what() << '\n';
  return 2;
}
