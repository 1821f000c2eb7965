#include "read_map.hpp"

#include "system.hpp"

#include <quakemap/compiled.hpp>

#ifdef DUMP_MAP_HAS_IMPORT
#include <quakemap/import/import.hpp>
#endif

namespace dump_map {

using namespace quakemap;

Result<Map> read_map(const Options& options, const ParallelFor& parallel_for) {
#ifdef DUMP_MAP_HAS_IMPORT
  if (is_importable(path_of(options.file))) {
    return import_map(path_of(options.file), {.recover = true, .limits = {.map = options.limits}});
  }
#endif
  const ParseOptions parsing{.recover = true,
                             .game = options.game,
                             .limits = options.limits,
                             .parallel_for = parallel_for};
  if (options.file == "-") return compiled::load(binary_input(), parsing);
  // What is written out must come from a private copy, which no editor can change meanwhile.
  const auto mapped = options.mode == Mode::output ? std::nullopt : map_into_memory(options.file);
  return mapped ? compiled::parse_borrowed(*mapped, parsing)
                : compiled::load(path_of(options.file), parsing);
}

std::string map_text_name(const Options& options) {
#ifdef DUMP_MAP_HAS_IMPORT
  if (is_importable(path_of(options.file))) return '<' + options.file + " as a .map>";
#endif
  return std::string(options.input_name());
}

} // namespace dump_map
