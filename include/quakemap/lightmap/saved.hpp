#pragma once

// A bake as bytes, to keep beside a map. The manual's page on light gives the format.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/lightmap/baked_light.hpp>
#include <quakemap/lightmap/detail/bake_format.hpp>

#include <string>
#include <string_view>

namespace quakemap {

/// The bytes of a file that holds all of `light`. They are the same on every platform.
[[nodiscard]] inline std::string encode_bake(const BakedLight& light) {
  detail::BakeWriter writer;
  writer.bytes = detail::bake_signature;
  writer.number(detail::bake_version);
  detail::transfer(writer, light);
  writer.number(detail::checksum_of(writer.bytes));
  return std::move(writer.bytes);
}

/// Reads what encode_bake() wrote, in this release or an earlier one. It fails with `bad-bake`. Ask
/// is_stale() before you use the result with a level that may have changed.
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
