// A mutated map through sealing, visibility and baking, and their saved forms back again.

#include "support/fuzz.hpp"

#include "scenes.hpp"
#include "support/dice.hpp"

#include <quakemap/cells/saved.hpp>
#include <quakemap/cells/view.hpp>
#include <quakemap/compiled.hpp>
#include <quakemap/lightmap/grid.hpp>
#include <quakemap/lightmap/saved.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

using namespace quakemap;
using namespace quakemap::test;

namespace {

const std::vector<std::string>& seeds() {
  static const std::vector<std::string> maps{
      plan_text({"#####", "#@D*#", "#####"}),
      plan_text({"####", "#@~#", "#W*#", "####"}, patch_text({140, 140, 8}, "mat")),
      plan_text({"####", "#*d#", "####"}, box_text({128, 128, 120}, {256, 256, 128}, {"sky1"})),
      turned_text(plan_text({"###", "#*#", "###"}), 3), holed_room({100, 100}, {100.05, 140})};
  return maps;
}

/// Changes that leave a map readable, which changes to bytes seldom do.
void mutate_as_a_mapper(std::string& text, Dice& dice) {
  static constexpr std::array numbers{"0",   "1",    "-1",  "2",    "16",    "0.01",  "127.99",
                                      "128", "-300", "1e5", "1e30", "1e-30", "0 0 0", "1 0 -1"};
  static constexpr std::array keys{"light",      "delay",
                                   "wait",       "style",
                                   "_color",     "mangle",
                                   "angle",      "_sunlight",
                                   "_sunlight2", "_sun",
                                   "_minlight",  "_dirt",
                                   "_bounce",    "_phong",
                                   "_samples",   "_deviance",
                                   "_shadow",    "_lmscale",
                                   "_surface",   "target",
                                   "targetname", "_dist",
                                   "_range",     "_gamma",
                                   "_dirtdepth", "_falloff",
                                   "_softangle", "_anglescale",
                                   "_light",     "_cone",
                                   "_ambient",   "origin",
                                   "alpha",      "_sunlight_penumbra"};
  const std::string number = numbers[dice.below(numbers.size())];
  const std::size_t from = dice.below(text.size() + 1);
  if (dice.below(3) == 0) {
    const std::size_t at = text.find("\"classname\"", dice.below(2) * from);
    const std::string key = keys[dice.below(keys.size())];
    if (at == std::string::npos) return;
    text.insert(at, fmt::format("\"{}\" \"{}\"\n", key, key == "_surface" ? "floor" : number));
  } else if (const std::size_t at = text.find_first_of("0123456789", text.find(' ', from));
             at != std::string::npos) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789.", at), text.size());
    const double nudged = std::strtod(text.c_str() + at, nullptr) +
                          (dice.below(2) == 0 ? dice.whole(16) : dice.real(0.1));
    text.replace(at, end - at,
                 dice.below(4) == 0 ? number.substr(0, number.find(' '))
                                    : fmt::format("{:.3f}", std::fabs(nudged)));
  }
}

/// With one byte changed, and the checksum at the end made to fit.
std::string forged(std::string bytes, Dice& dice) {
  bytes.resize(bytes.size() - 8);
  bytes[dice.below(dice.below(2) == 0 ? std::min<std::size_t>(bytes.size(), 64) : bytes.size())] =
      static_cast<char>(dice.bits());
  const std::uint64_t sum = detail::checksum_of(bytes);
  for (unsigned i = 0; i < 8; ++i) bytes += static_cast<char>(sum >> (8 * i));
  return bytes;
}

std::string fault_in_view(const Level& level, const VisibleSets& sets, Vec3 eye) {
  View view(level.cells());
  const bool is_culled = view.look_around(eye) == ViewStatus::culled;
  if (is_culled && (!view.may_see({eye, eye}) || !sets.may_see(eye, eye)))
    return "an eye cannot see itself";
  view.set_closed(0, true);
  view.look({eye});
  view.look_around(eye, sets);
  for (const DrawRange range : view.ranges()) {
    const Mesh& mesh = level.models().front().mesh;
    if (level.find("worldspawn") == &level.entities().front() &&
        (range.batch >= mesh.batches.size() ||
         range.first_index + range.index_count > mesh.batches[range.batch].indices.size()))
      return "a range leaves its batch";
  }
  return {};
}

std::string fault_in_visibility(const Level& level, Dice& dice) {
  const Cells cells = level.cells();
  if ((cells.seal() == SealStatus::leaking) == cells.point_file().empty())
    return "only a leak has a trail";
  const Result<VisibleSets> sets = compiled::build_visible_sets(cells, {.max_work = 100'000});
  if (!sets) return cells.seal() == SealStatus::sealed ? "a sealed level has no sets" : "";
  const std::string bytes = encode_visible_sets(*sets);
  const Result<VisibleSets> loaded = decode_visible_sets(cells, bytes);
  if (!loaded || encode_visible_sets(*loaded) != bytes) return "saved sets come back changed";
  if (const Result<VisibleSets> odd = decode_visible_sets(cells, forged(bytes, dice)))
    View(cells).look_around(middle_of(1, 1), *odd);
  for (const LevelEntity& entity : level.entities()) {
    std::string fault = fault_in_view(level, *sets, entity.pose.origin);
    if (!fault.empty()) return fault;
  }
  return {};
}

std::string fault_in_light(const Level& level, Dice& dice) {
  const BakeOptions options{.grid_spacing = 256, .max_samples = 1U << 13U, .max_lights = 256};
  const Result<BakedLight> light = compiled::bake(level, options);
  if (!light) return has_errors(light.diagnostics()) ? "" : "a bake failed without an error";
  const std::string bytes = encode_bake(*light);
  // Decoding also checks that all light is finite and not negative.
  const Result<BakedLight> loaded = decode_bake(bytes);
  if (!loaded || *loaded != *light) return "a saved bake comes back changed";
  if (compiled::is_stale(*light, level, options)) return "a fresh bake is stale";
  if (const Result<BakedLight> odd = decode_bake(forged(bytes, dice))) {
    static_cast<void>(lightmap_images(*odd));
    static_cast<void>(light_at(*odd, middle_of(1, 1)));
  }
  return {};
}

} // namespace

std::string check_input(std::string_view bytes) {
  const Result<Map> map =
      compiled::parse_borrowed(bytes, {.recover = true, .limits = {.max_patch_triangles = 512}});
  if (!map) return {};
  const Result<Level> level =
      make_level(*map, {.lightmap_uvs = true,
                        .atlas = {.luxel_size = 64, .page_size = 64, .max_luxels = 1U << 13U},
                        .visibility = true,
                        .max_cells = 2000,
                        .merge_faces = bytes.size() % 2 == 0});
  if (!level) return has_errors(level.diagnostics()) ? "" : "it failed without an error";
  Dice dice(detail::checksum_of(bytes));
  return fault_in(*level) + fault_in_visibility(*level, dice) + fault_in_light(*level, dice);
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  Dice dice(seed);
  if (dice.below(8) == 0) return LLVMFuzzerMutate(data, size, room);
  std::string text(reinterpret_cast<const char*>(data), size);
  if (dice.below(8) == 0) text = seeds()[dice.below(seeds().size())];
  mutate_as_a_mapper(text, dice);
  size = std::min(text.size(), room);
  std::copy_n(text.begin(), size, data);
  return size;
}
// NOLINTEND(readability-identifier-naming)
