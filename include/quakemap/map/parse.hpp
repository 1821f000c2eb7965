#pragma once

// Text to a Map.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/map/detail/chunks.hpp>
#include <quakemap/map/detail/finish.hpp>
#include <quakemap/map/detail/map_sink.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/map/options.hpp>
#include <quakemap/parse/detail/grammar.hpp>
#include <quakemap/parse/detail/header.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace quakemap {

namespace detail {

/// Large enough that a chunk's cache of tails warms up, and small enough to balance the threads.
inline constexpr std::size_t default_chunk_size = std::size_t{256} << 10U;

inline Result<Map> parse_bytes(std::string_view bytes, std::shared_ptr<const void> owner,
                               const ParseOptions& options,
                               std::size_t chunk_size = default_chunk_size) {
  auto storage = std::make_shared<Storage>();
  storage->owner = std::move(owner);
  storage->bytes = bytes;
  storage->input = open_input(bytes, options.limits);
  storage->axial_ties = options.axial_ties;
  storage->limits = options.limits;
  if (const auto& refusal = storage->input.refusal) return {std::nullopt, {*refusal}};

  Reading reading(Cursor(storage->input.text), options.limits, options.recover);
  storage->header = read_header(reading);
  if (!options.parallel_for ||
      !read_in_chunks(reading, storage->records, options.parallel_for, chunk_size)) {
    MapSink sink(reading, storage->records, storage->input.text.size());
    Grammar grammar(reading, sink);
    while (grammar.place() != Grammar::Place::finished) grammar.step();
  }
  finish(*storage, reading, options.game);
  storage->has_errors = reading.diagnostics.failed();
  if (storage->has_errors && !options.recover) {
    return {std::nullopt, reading.diagnostics.take()};
  }
  return {Map(std::move(storage)), reading.diagnostics.take()};
}

} // namespace detail

/// Parses a map of any dialect and decodes every face. The map keeps its own copy of `text`; pass a
/// std::string with std::move to avoid copying. It fails on a syntax error, unless recovery is on.
///
/// No geometry is built, so only build_polyhedron() and measure() report open and empty brushes.
template <class Text>
  requires std::is_convertible_v<Text, std::string_view>
Result<Map> parse(Text&& text, const ParseOptions& options = {}) {
  if (std::string_view(text).size() > detail::file_size_limit(options.limits)) {
    return {std::nullopt, {detail::file_too_large(options.limits)}};
  }
  const auto owner = std::make_shared<const std::string>(std::forward<Text>(text));
  return detail::parse_bytes(*owner, owner, options);
}

/// Parses a map as parse() does, without copying `text`. The text must stay alive and unchanged as
/// long as the map does.
inline Result<Map> parse_borrowed(std::string_view text, const ParseOptions& options = {}) {
  return detail::parse_bytes(text, nullptr, options);
}

/// Deleted, because a temporary string would be destroyed before the map is used.
template <class Text>
  requires std::is_same_v<std::remove_const_t<Text>, std::string>
Result<Map> parse_borrowed(Text&& text, const ParseOptions& options = {}) = delete;

} // namespace quakemap
