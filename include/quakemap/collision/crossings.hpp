#pragma once

// Every hull along a ray, for shots that pass through things.

#include <quakemap/collision/detail/first_contact.hpp>
#include <quakemap/collision/hit.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>

namespace quakemap {

namespace detail {

/// The nearest few contacts beyond a given contact, in order. A ray that hits more hulls is cast
/// again from the last contact found, so any number of hits needs no allocation.
class NearestContacts {
public:
  explicit NearestContacts(const FirstContact& after) : after_(after) {}

  [[nodiscard]] std::span<const FirstContact> found() const { return {found_.data(), count_}; }
  [[nodiscard]] bool full() const { return count_ == found_.size(); }

  /// Returns the fraction beyond which no more is wanted.
  double offer(const FirstContact& next) {
    const bool is_new = !after_.contact || rank(after_) < rank(next);
    if (is_new && (!full() || rank(next) < rank(found_.back()))) {
      std::size_t at = full() ? count_ - 1 : count_++;
      for (; at > 0 && rank(next) < rank(found_[at - 1]); --at) found_[at] = found_[at - 1];
      found_[at] = next;
    }
    return full() ? found_.back().contact->fraction : 1;
  }

private:
  static std::tuple<double, bool, bool, std::size_t, std::uint32_t> rank(const FirstContact& a) {
    return {a.contact->fraction, !a.contact->inside, a.contact->on_edge, a.model, a.hull};
  }

  FirstContact after_;
  std::array<FirstContact, 8> found_{};
  std::size_t count_ = 0;
};

/// A ray leaves a hull where the same ray, sent backwards, enters it.
inline Crossing crossing_of(const FirstContact& entry, const ColliderSet& world, Vec3 start,
                            Vec3 end) {
  const Motion forwards = motion_of(start, end);
  const PosedCollider& model = world.models()[entry.model];
  const HullStore& store = *store_of(*model.collider);
  FirstContact exit = entry;
  exit.contact =
      with_sweep<RaySweep>(store, model.pose, motion_of(end, start), [&](const auto& ray) {
        return ray.against(store.hulls[entry.hull], 1);
      });
  Crossing crossing{describe_trace(entry, world, forwards, start), {1, end}};
  if (exit.contact && !exit.contact->inside) {
    exit.contact->fraction = greater(1 - exit.contact->fraction, entry.contact->fraction);
    crossing.exit = describe_trace(exit, world, forwards, start);
  }
  return crossing;
}

} // namespace detail

/// Casts a ray through everything between `start` and `end`, and calls `visit(const Crossing&)` for
/// each hull that matches `mask`, nearest first. The callback returns true to continue and false to
/// stop.
///
/// Hulls that contain `start` come first. Brushes may overlap, so the ray may enter a hull before
/// it leaves the previous one. The call does not allocate. It finds nothing if a coordinate is NaN,
/// infinite or beyond about 10^48.
template <class Visit>
void for_each_crossing(const ColliderSet& world, Vec3 start, Vec3 end, Contents mask, Visit visit) {
  if (!detail::is_usable(start) || !detail::is_usable(end)) return;
  for (detail::FirstContact last;;) {
    detail::NearestContacts nearest(last);
    const auto offer = [&nearest](std::size_t model, std::uint32_t hull,
                                  const detail::Contact& contact) {
      return nearest.offer({contact, model, hull});
    };
    detail::sweep_models<detail::RaySweep>(world, detail::motion_of(start, end), mask, offer,
                                           last.contact ? last.contact->entry : 0);
    for (const detail::FirstContact& entry : nearest.found()) {
      if (!visit(detail::crossing_of(entry, world, start, end))) return;
    }
    if (!nearest.full()) return;
    last = nearest.found().back();
  }
}

} // namespace quakemap
