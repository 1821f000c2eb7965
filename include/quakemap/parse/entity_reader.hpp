#pragma once

// Stage 1: text to entities with raw properties and raw plane lines.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/parse/detail/grammar.hpp>
#include <quakemap/parse/detail/header.hpp>
#include <quakemap/parse/detail/input.hpp>
#include <quakemap/parse/detail/raw_sink.hpp>
#include <quakemap/parse/raw.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace quakemap {

struct ReaderOptions {
  /// After a syntax error, drop the property, brush or patch that holds it, and read on.
  bool recover = false;
  /// Step over plane lines without listing them, so that RawBrush::faces is empty.
  bool skip_faces = false;
  Limits limits{};
};

/// Yields a map's entities one at a time, and reads no further than asked.
///
/// It finds where each plane line and patch starts and ends. Only parse_face() and parse_patch()
/// check all that is in them.
class EntityReader {
public:
  /// The reader borrows `text`, which must outlive it and all that it yields.
  explicit EntityReader(std::string_view text, const ReaderOptions& options = {})
      : state_(std::make_unique<State>(text, options)) {}

  /// A temporary string would be gone before the first entity.
  template <class Text>
    requires std::is_same_v<std::remove_const_t<Text>, std::string>
  explicit EntityReader(Text&& text, const ReaderOptions& options = {}) = delete;

  /// The next entity, valid until the next call. Null at the end, and after an error unless
  /// recovery is on: see diagnostics() to tell which.
  const RawEntity* next() {
    while (state_->grammar.place() != detail::Grammar::Place::finished) {
      state_->grammar.step();
      if (const RawEntity* entity = state_->sink.take()) {
        return state_->reading.diagnostics.failed() && !state_->reading.recover ? nullptr : entity;
      }
    }
    return nullptr;
  }

  [[nodiscard]] const Header& header() const { return state_->header; }

  /// Those found so far.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const {
    return state_->reading.diagnostics.items();
  }

private:
  struct State {
    detail::Input input;
    detail::Reading reading;
    detail::RawSink sink;
    detail::Grammar grammar;
    Header header;

    State(std::string_view text, const ReaderOptions& options)
        : input(detail::open_input(text, options.limits)),
          reading(detail::Cursor(input.text), options.limits, options.recover),
          sink(reading, !options.skip_faces), grammar(reading, sink),
          header(detail::read_header(reading)) {
      if (input.refusal) reading.report(*input.refusal);
    }
  };

  std::unique_ptr<State> state_;
};

} // namespace quakemap
