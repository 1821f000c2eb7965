#pragma once

#include <quakemap/core/detail/texture_name.hpp>

#include <cstddef>
#include <map>
#include <string>

namespace quakemap::detail {

/// Makes names unique by appending _2, _3 and so on to repeats. Case is ignored.
class UniqueNames {
public:
  std::string take(const std::string& wanted) {
    std::size_t& uses = uses_[folded_name(wanted)];
    if (++uses == 1) return wanted;
    for (;; ++uses) {
      std::string numbered = wanted + '_' + std::to_string(uses);
      if (uses_.try_emplace(folded_name(numbered), 1).second) return numbered;
    }
  }

private:
  std::map<std::string, std::size_t> uses_;
};

} // namespace quakemap::detail
