// One call into the optional component that a USE_ macro names. Each is given bad input, so the
// program succeeds if the call fails.

#if defined(USE_FILES)
#include <quakemap/files/files.hpp>
int main() { return quakemap::open_files({.sources = {quakemap::files_on_disk("")}}) ? 1 : 0; }
#elif defined(USE_TEXTURE)
#include <quakemap/texture/library.hpp>
int main() { return quakemap::open_textures({.paths = {"absent.wad"}}) ? 1 : 0; }
#elif defined(USE_EXPORT)
#include <quakemap/export/export.hpp>
int main() { return quakemap::save_files({{"a.obj", ""}}, "/dev/null") ? 1 : 0; }
#elif defined(USE_IMPORT)
#include <quakemap/import/import.hpp>
int main() { return quakemap::import_map("absent.lvl") ? 1 : 0; }
#else
#include <quakemap/game/entity_classes.hpp>
int main() { return quakemap::parse_entity_classes("", "a.unknown") ? 1 : 0; }
#endif
