#pragma once

// The stored form of visible sets. docs/visibility.md describes it.

#include <quakemap/cells/detail/bit_rows.hpp>
#include <quakemap/cells/detail/cluster_graph.hpp>
#include <quakemap/core/detail/checksum.hpp>
#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace quakemap::detail {

inline constexpr std::string_view sets_magic = "QMAPSETS";
inline constexpr std::uint64_t sets_version = 1;

inline void append_word(std::string& bytes, std::uint64_t word) {
  for (unsigned shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(word >> shift);
}

inline std::uint64_t word_at(std::string_view bytes, std::size_t index) {
  std::uint64_t word = 0;
  for (std::size_t i = 8; i-- > 0;)
    word = word << 8U | static_cast<unsigned char>(bytes[8 * index + i]);
  return word;
}

/// Hashes everything that the sets are computed from. Coordinates are rounded to 1/1024 of a unit,
/// so that machines that differ in the last bit still agree.
inline std::uint64_t fingerprint_of(const ClusterGraph& graph) {
  std::string bytes;
  const auto add = [&bytes](double value) {
    append_word(bytes, static_cast<std::uint64_t>(std::llround(value * 1024)));
  };
  add(graph.thickness());
  for (const Cluster& cluster : graph.clusters) {
    add(cluster.openings.size());
    for (const Opening& opening : cluster.openings.of(graph.openings)) {
      add(opening.to);
      for (const Vec3 corner : graph.corners_of(opening)) {
        for (std::size_t axis = 0; axis < 3; ++axis) add(corner[axis]);
      }
    }
  }
  return checksum_of(bytes);
}

inline std::string encode_sets(const ClusterGraph& graph, const BitRows& rows) {
  std::string bytes(sets_magic);
  append_word(bytes, sets_version);
  append_word(bytes, fingerprint_of(graph));
  append_word(bytes, rows.count);
  for (const std::uint64_t word : rows.words) append_word(bytes, word);
  append_word(bytes, checksum_of(bytes));
  return bytes;
}

inline Result<BitRows> decode_sets(const ClusterGraph& graph, std::string_view bytes) {
  constexpr std::size_t header_words = 4;
  const auto fail = [](Code code, const char* message) {
    return Result<BitRows>(std::nullopt, {make_error(code, message)});
  };
  if (!bytes.starts_with(sets_magic)) {
    return fail(Code::bad_visible_sets, "these are not saved visible sets");
  }
  const std::size_t words = bytes.size() / 8;
  if (words > 1 && word_at(bytes, 1) != sets_version) {
    return fail(Code::bad_visible_sets, "these visible sets were saved by a later release");
  }
  if (bytes.size() % 8 != 0 || words <= header_words ||
      word_at(bytes, words - 1) != checksum_of(bytes.substr(0, bytes.size() - 8))) {
    return fail(Code::bad_visible_sets, "these visible sets are cut off or damaged");
  }
  const std::size_t count = word_at(bytes, 3) == 0 ? 0 : graph.clusters.size();
  if (word_at(bytes, 2) != fingerprint_of(graph) || word_at(bytes, 3) != count) {
    return fail(Code::stale_visible_sets,
                "these visible sets were built for other walls or doors; build them again");
  }
  if (words - header_words - 1 != std::uint64_t{count} * words_for(count)) {
    return fail(Code::bad_visible_sets, "these visible sets have the wrong size");
  }
  BitRows rows(count);
  for (std::size_t i = 0; i < rows.words.size(); ++i)
    rows.words[i] = word_at(bytes, header_words + i);
  for (std::size_t row = 0; row < count && count % 64 != 0; ++row) {
    if (rows[row].back() >> (count % 64) != 0)
      return fail(Code::bad_visible_sets, "these visible sets name a cluster that does not exist");
  }
  return rows;
}

} // namespace quakemap::detail
