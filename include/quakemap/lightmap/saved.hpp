#pragma once

// Saves and loads baked lighting, to keep beside a map. docs/light.md describes the format.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/lightmap/baked_light.hpp>
#include <quakemap/lightmap/detail/bake_format.hpp>

#include <string>
#include <string_view>

namespace quakemap {

/// Serialises all of a BakedLight to bytes, for a file that decode_bake() reads. The bytes are the
/// same on every platform.
[[nodiscard]] inline std::string encode_bake(const BakedLight& light) {
  detail::BakeWriter writer;
  writer.bytes = detail::bake_signature;
  writer.number(detail::bake_version);
  detail::transfer(writer, light);
  writer.number(detail::checksum_of(writer.bytes));
  return std::move(writer.bytes);
}

/// Loads baked lighting that encode_bake() wrote, in this release or an earlier one. Fails with
/// `bad-bake` if the bytes are damaged, of a later version or in another format. Call is_stale()
/// before you use the result with a level that may have changed.
inline Result<BakedLight> decode_bake(std::string_view bytes) {
  using namespace detail;
  const auto refuse = [](std::string why) {
    return Result<BakedLight>(std::nullopt, {make_error(Code::bad_bake, std::move(why))});
  };
  if (!bytes.starts_with(bake_signature)) return refuse("this is not a saved bake");
  BakeReader reader{bytes.substr(bake_signature.size())};
  std::uint32_t written = 0;
  reader.number(written);
  if (written > bake_version) {
    return refuse("this bake has version " + std::to_string(written) + ", and only " +
                  std::to_string(bake_version) + " is known");
  }
  BakedLight light;
  transfer(reader, light);
  std::uint64_t checksum = 0;
  reader.number(checksum);
  if (reader.failed || !reader.rest.empty() ||
      checksum != checksum_of(bytes.substr(0, bytes.size() - 8)) || !is_sound(light)) {
    return refuse("this bake is cut short or damaged");
  }
  return light;
}

} // namespace quakemap
