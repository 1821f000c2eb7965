#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace quakemap {

/// A sized, indexable range of small views that are made on demand, such as a map's entities.
/// It lives as long as what it was taken from, and its iterators outlive the range itself.
template <class View, class Owner> class ViewRange {
public:
  class Iterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag;
    using value_type = View;
    using reference = View;
    using pointer = void;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(Owner owner, std::uint32_t index) : owner_(owner), index_(index) {}

    View operator*() const { return make(owner_, index_); }

    Iterator& operator++() {
      ++index_;
      return *this;
    }

    Iterator operator++(int) { return {owner_, index_++}; }

    friend bool operator==(const Iterator& a, const Iterator& b) { return a.index_ == b.index_; }

  private:
    Owner owner_{};
    std::uint32_t index_ = 0;
  };

  ViewRange() = default;
  /// For the library's use.
  ViewRange(Owner owner, std::size_t first, std::size_t last)
      : owner_(owner), first_(static_cast<std::uint32_t>(first)),
        last_(static_cast<std::uint32_t>(last)) {}

  [[nodiscard]] Iterator begin() const { return {owner_, first_}; }
  [[nodiscard]] Iterator end() const { return {owner_, last_}; }
  [[nodiscard]] std::size_t size() const { return last_ - first_; }
  [[nodiscard]] bool empty() const { return first_ == last_; }

  /// `index` must be below size().
  View operator[](std::size_t index) const {
    return make(owner_, first_ + static_cast<std::uint32_t>(index));
  }

private:
  static View make(Owner owner, std::uint32_t index) {
    if constexpr (std::is_constructible_v<View, Owner, std::uint32_t>) {
      return View(owner, index);
    } else {
      return owner[index];
    }
  }

  Owner owner_{};
  std::uint32_t first_ = 0;
  std::uint32_t last_ = 0;
};

} // namespace quakemap
