#include "support/fuzz.hpp"

#include "scenes.hpp"

#include <quakemap/compiled.hpp>

std::string check_input(std::string_view bytes) {
  using namespace quakemap;
  const Result<Map> map =
      compiled::parse_borrowed(bytes, {.recover = true, .limits = {.max_patch_triangles = 4096}});
  if (!map) return {};
  const Result<Level> level = test::make_level(*map, {.space = {.scale = 0.5, .up = Axis::y}});
  if (!level) return has_errors(level.diagnostics()) ? "" : "it failed without an error";
  return test::fault_in(*level);
}
