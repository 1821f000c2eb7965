#pragma once

// Decides what a rebuild can reuse. A stage's value for a brush depends only on the previous
// stage's values for that brush and its neighbours, and on their order. So the value is reused if
// none of those has changed.

#include <quakemap/core/detail/sequence_match.hpp>
#include <quakemap/mesh/detail/neighborhood.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace quakemap::detail {

/// One build's brushes, with the solids that its stages work on.
struct BrushList {
  const ShapePlan& plan;
  const Table<Solid>& solids;
};

/// Which of this build's brushes were in the earlier one, in the same model and the same order.
class Lineage {
public:
  Lineage(BrushList now, BrushList earlier)
      : now_(now), earlier_(earlier), model_now_(earlier.plan.models.size(), no_index),
        survives_(earlier.solids.size()) {
    origin_ = match_sequences(
        count_of(now.solids), count_of(earlier.solids),
        [this](std::uint32_t a, std::uint32_t b) { return is_same(a, b); },
        [this](std::uint32_t index, bool is_earlier) -> std::uint64_t {
          return std::hash<const Solid*>()((is_earlier ? earlier_ : now_).solids[index].get());
        });
    keep_in_order(origin_);
    for (std::uint32_t model = 0; model < now.plan.models.size(); ++model) pair_model(model);
  }

  /// For each brush, the earlier table's value, or the default if it is new.
  template <class Value>
  [[nodiscard]] std::vector<Value> carry(const std::vector<Value>& earlier) const {
    std::vector<Value> values(origin_.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (origin_[i] != no_index) values[i] = earlier[origin_[i]];
    }
    return values;
  }

  /// The brushes that are new, or whose value differs between the tables.
  template <class T>
  [[nodiscard]] std::vector<std::uint32_t> changed(const Table<T>& now,
                                                   const Table<T>& earlier) const {
    return indices_where(origin_.size(), [&](std::uint32_t i) {
      return now_.solids[i] && (origin_[i] == no_index || now[i] != earlier[origin_[i]]);
    });
  }

  /// The brushes that changed() returns, and the neighbours of any brush whose value was added,
  /// removed or changed.
  template <class T>
  [[nodiscard]] std::vector<std::uint32_t> disturbed(const Table<T>& now, const Table<T>& earlier,
                                                     const Neighborhood& neighborhood) const {
    const std::vector<std::uint32_t> own = changed(now, earlier);
    std::vector<std::uint8_t> flags(origin_.size());
    // With more hits than this, searching could cost more than redoing every brush.
    const std::size_t most_found = 16 * origin_.size();
    bool all = 2 * own.size() > origin_.size();
    Array<std::uint32_t> found;
    const auto disturb = [&](std::uint32_t model, const Solid& solid) {
      if (!all) neighborhood.find(model, reach_of(solid, now_.plan.models[model].pivot), found);
      all |= found.size() > most_found;
    };
    for (const std::uint32_t i : own) {
      flags[i] = 1;
      if (now[i] || origin_[i] != no_index) disturb(now_.plan.brushes[i].model, *now_.solids[i]);
    }
    for (std::uint32_t i = 0; i < survives_.size(); ++i) {
      if (survives_[i] != 0 || !earlier[i]) continue;
      const std::uint32_t model = model_now_[earlier_.plan.brushes[i].model];
      if (model != no_index) disturb(model, *earlier_.solids[i]);
    }
    for (const std::uint32_t i : found) flags[i] = 1;
    return indices_where(origin_.size(),
                         [&](std::uint32_t i) { return now_.solids[i] && (all || flags[i] != 0); });
  }

private:
  [[nodiscard]] bool is_same(std::uint32_t index, std::uint32_t earlier_index) const {
    if (now_.solids[index] != earlier_.solids[earlier_index]) return false;
    const ShapePlan::Brush& a = now_.plan.brushes[index];
    const ShapePlan::Brush& b = earlier_.plan.brushes[earlier_index];
    const auto drawn = a.faces.of(now_.plan.drawn);
    const auto drawn_earlier = b.faces.of(earlier_.plan.drawn);
    return a.opaque == b.opaque && a.liquid == b.liquid && a.smoothing_angle == b.smoothing_angle &&
           a.smoothing_group == b.smoothing_group &&
           std::equal(drawn.begin(), drawn.end(), drawn_earlier.begin(), drawn_earlier.end()) &&
           now_.plan.pivot_of(index) == earlier_.plan.pivot_of(earlier_index);
  }

  /// Pairs a model with one earlier model. Brushes that came from another model count as new.
  void pair_model(std::uint32_t model) {
    std::uint32_t partner = no_index;
    for (std::uint32_t& origin : now_.plan.models[model].brushes.of(origin_)) {
      if (origin == no_index) continue;
      const std::uint32_t earlier_model = earlier_.plan.brushes[origin].model;
      if (partner == no_index && model_now_[earlier_model] == no_index) {
        partner = earlier_model;
        model_now_[partner] = model;
      }
      if (earlier_model == partner) {
        survives_[origin] = 1;
      } else {
        origin = no_index;
      }
    }
  }

  BrushList now_;
  BrushList earlier_;
  std::vector<std::uint32_t> origin_;    ///< For each brush, its earlier index or `no_index`.
  std::vector<std::uint32_t> model_now_; ///< For each earlier model.
  std::vector<std::uint8_t> survives_;   ///< For each earlier brush.
};

} // namespace quakemap::detail
