#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/map/detail/storage.hpp>
#include <quakemap/parse/detail/number.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace quakemap::detail {

/// Caches recent tails, since most faces repeat another's texture and alignment. Each text maps to
/// one slot and evicts what is there, so no input can make the cache slow or large.
class TailCache {
public:
  struct Slot {
    std::string_view text;
    const TailRecord* tail = nullptr;
  };

  /// The shortest text that slot() takes.
  static constexpr std::size_t shortest = 8;

  explicit TailCache(std::size_t text_size) {
    slots_.resize(std::bit_ceil(std::clamp<std::size_t>(text_size / 256, 16, 2048)));
  }

  Slot& slot(std::string_view text) {
    constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
    std::uint64_t hash = load_eight(text.data() + text.size() - 8);
    for (std::size_t i = 0; i + 8 < text.size(); i += 8) {
      hash = std::rotl(hash, 23) + load_eight(text.data() + i) * mixer;
    }
    hash = (hash ^ (hash >> 29U)) * mixer;
    return slots_[static_cast<std::size_t>(hash >> 40U) & (slots_.size() - 1)];
  }

private:
  Array<Slot> slots_;
};

} // namespace quakemap::detail
