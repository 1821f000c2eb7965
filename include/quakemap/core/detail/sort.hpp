#pragma once

// The order of equal items differs between standard libraries, so `less` must break ties wherever
// that order shows in a result.

#include <algorithm>
#include <functional>
#include <utility>

namespace quakemap::detail {

/// Shell's sort, whose code is a tenth the size of std::sort's.
template <class Iterator, class Less> void compact_sort(Iterator first, Iterator last, Less less) {
  const auto count = last - first;
  for (auto gap = count; gap > 1;) {
    gap = gap < 20 ? 1 : (gap / 3) | 1;
    for (auto i = gap; i < count; ++i) {
      auto item = std::move(first[i]);
      auto at = i;
      for (; at >= gap && less(item, first[at - gap]); at -= gap) {
        first[at] = std::move(first[at - gap]);
      }
      first[at] = std::move(item);
    }
  }
}

/// Calls std::sort, except in WebAssembly, where its many instantiations would be a tenth of the
/// download.
template <class Iterator, class Less = std::less<>>
void sort(Iterator first, Iterator last, Less less = {}) {
#ifdef __wasm__
  compact_sort(first, last, less);
#else
  std::sort(first, last, less);
#endif
}

} // namespace quakemap::detail
