#pragma once

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Collects the diagnostics of writing. When there are too many, each kind of loss gets its share
/// of Limits::max_diagnostics, so that a thousand dropped flags cannot hide one dropped patch.
class WriteReport {
public:
  /// What is being written. The location is in the input, and empty for what is new.
  struct Place {
    Location location{};
    std::optional<std::uint32_t> entity{};
    std::optional<std::uint32_t> brush{};
    std::optional<std::uint32_t> face{};
  };

  WriteReport(std::string_view text, const Limits& limits)
      : text_(text), limit_(limits.max_diagnostics) {}

  void at_entity(std::size_t index, Location location = {}) {
    place = {location, static_cast<std::uint32_t>(index)};
  }

  void at_brush(std::size_t index, Location location = {}) {
    place = {location, place.entity, static_cast<std::uint32_t>(index)};
  }

  void at_face(std::size_t index, Location location = {}) {
    place = {location, place.entity, place.brush, static_cast<std::uint32_t>(index)};
  }

  /// A property, a patch or a block of the current entity.
  void at_item(Location location = {}) { place = {location, place.entity}; }

  void warn(Code code, std::string message) { add(make_warning(code, std::move(message))); }
  void fail(Code code, std::string message) { add(make_error(code, std::move(message))); }

  /// Messages that start alike are of one kind.
  void add(Diagnostic diagnostic) {
    const bool is_error = diagnostic.severity == Severity::error;
    failed_ |= is_error;
    const std::size_t rank = counts_[diagnostic.message.substr(0, 20)]++;
    ++total_;
    if (rank > limit_) return;
    if (place.location.line != 0)
      diagnostic = located(std::move(diagnostic), text_, place.location);
    diagnostic.entity = place.entity;
    diagnostic.brush = place.brush;
    diagnostic.face = place.face;
    items_.push_back({std::move(diagnostic), is_error ? 0 : rank + 1});
  }

  [[nodiscard]] bool failed() const { return failed_; }

  /// In the order of the input.
  [[nodiscard]] std::vector<Diagnostic> take() {
    const std::size_t kept = std::max<std::size_t>(limit_, failed_ ? 1 : 0);
    std::vector<std::size_t> order(items_.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
    const auto sort_by = [&order](auto key) {
      std::sort(order.begin(), order.end(), [&key](std::size_t a, std::size_t b) {
        return std::pair(key(a), a) < std::pair(key(b), b);
      });
    };
    sort_by([this](std::size_t i) { return items_[i].rank; });
    order.resize(std::min(order.size(), kept));
    sort_by([this](std::size_t i) { return items_[i].diagnostic.location.line - 1; });

    std::vector<Diagnostic> result;
    result.reserve(order.size() + 1);
    for (const std::size_t i : order) result.push_back(std::move(items_[i].diagnostic));
    if (total_ > kept) {
      result.push_back(make_warning(Code::too_many_diagnostics,
                                    std::to_string(total_ - kept) +
                                        " more diagnostics like these are left out: their count "
                                        "passes the limit max_diagnostics (" +
                                        std::to_string(limit_) + ")"));
    }
    return result;
  }

  Place place;

private:
  struct Item {
    Diagnostic diagnostic;
    std::size_t rank;
  };

  std::string_view text_;
  std::size_t limit_;
  std::size_t total_ = 0;
  std::map<std::string, std::size_t> counts_;
  std::vector<Item> items_;
  bool failed_ = false;
};

} // namespace quakemap::detail
