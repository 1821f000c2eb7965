#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

namespace quakemap {

/// A sized, indexable range of small views that are made on demand, such as a map's entities. The
/// range and its iterators are valid as long as the object that the range came from, so an iterator
/// may outlive its range.
template <class View, class Owner> class ViewRange {
public:
  /// A forward iterator that returns views by value.
  class Iterator {
  public:
    /// An input iterator to pre-C++20 algorithms, because it returns no true reference.
    using iterator_category = std::input_iterator_tag;
    using iterator_concept = std::forward_iterator_tag; ///< A forward iterator to C++20 ranges.
    using value_type = View;                            ///< The element type.
    using reference = View;                             ///< Elements are returned by value.
    using pointer = void;                               ///< There is no arrow operator.
    using difference_type = std::ptrdiff_t; ///< A distance between iterators, in elements.

    Iterator() = default;
    /// For the library's use. Iterators come from begin() and end().
    Iterator(Owner owner, std::uint32_t index) : owner_(owner), index_(index) {}

    /// Returns a view of the current element.
    View operator*() const { return make(owner_, index_); }

    /// Advances to the next element.
    Iterator& operator++() {
      ++index_;
      return *this;
    }

    /// Advances to the next element, and returns the previous position.
    Iterator operator++(int) { return {owner_, index_++}; }

    /// Whether two iterators of the same range are at the same element.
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

  /// Returns an iterator to the first element.
  [[nodiscard]] Iterator begin() const { return {owner_, first_}; }
  /// Returns an iterator past the last element.
  [[nodiscard]] Iterator end() const { return {owner_, last_}; }
  /// Returns the number of elements.
  [[nodiscard]] std::size_t size() const { return last_ - first_; }
  /// Whether the range has no elements.
  [[nodiscard]] bool empty() const { return first_ == last_; }

  /// Returns a view of the element at `index`, which must be below size(). The index is not
  /// checked.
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
