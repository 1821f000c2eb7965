#pragma once

// Which of two equal items comes first differs between standard libraries. So where that shows in a
// result, `less` must break ties.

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

/// std::sort, but for WebAssembly, where its many copies would be a tenth of the download.
template <class Iterator, class Less = std::less<>>
void sort(Iterator first, Iterator last, Less less = {}) {
#ifdef __wasm__
  compact_sort(first, last, less);
#else
  std::sort(first, last, less);
#endif
}

} // namespace quakemap::detail
