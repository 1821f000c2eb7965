#pragma once

// Gives each class what its bases have. It runs once all files are read, since an included file may
// use the bases of the one that includes it.

#include <quakemap/core/detail/speller.hpp>
#include <quakemap/game/detail/class_store.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace quakemap::detail {

class Inheritance {
public:
  /// `may_lack_bases` is for a file that is read without those that it includes.
  Inheritance(ClassCollector& out, bool may_lack_bases)
      : out_(out), declared_(out.store.classes), bases_(declared_.size()),
        visited_by_(declared_.size(), declared_.size()) {
    for (const auto& [key, index] : out.store.by_name) {
      by_folded_name_[folded_name(key.first)].push_back(index);
      names_.push_back(key.first);
    }
    for (std::size_t i = 0; i < declared_.size(); ++i) {
      for (const std::string_view name : declared_[i].bases) link(i, name, may_lack_bases);
    }
  }

  void resolve() {
    std::vector<EntityClass> resolved;
    for (std::size_t i = 0; i < declared_.size() && !out_.diagnostics.stopped(); ++i) {
      resolved.push_back(with_bases(i));
    }
    out_.store.classes = std::move(resolved);
  }

private:
  /// Resolves a base's name. Prefers an exact match, then a base class, then a class of the heir's
  /// kind.
  void link(std::size_t heir, std::string_view name, bool may_be_missing) {
    const auto rank = [&](std::size_t i) {
      return (declared_[i].name == name ? 4 : 0) + (declared_[i].kind == ClassKind::base ? 2 : 0) +
             (declared_[i].kind == declared_[heir].kind ? 1 : 0);
    };
    std::optional<std::size_t> best;
    for (const std::size_t i : by_folded_name_[folded_name(name)]) {
      if (i != heir && (!best || rank(i) > rank(*best))) best = i;
    }
    if (best) bases_[heir].push_back(*best);
    if (best ? declared_[*best].name == name : may_be_missing) return;
    warn(heir, "the base " + quote(name) + " of " + quote(declared_[heir].name) +
                   " is not declared" +
                   (best ? ", so " + quote(declared_[*best].name) + " stands in for it"
                         : speller_.hint(name, names_)));
  }

  /// Merges in the bases depth first and left to right. The first definition of anything wins.
  EntityClass with_bases(std::size_t heir) {
    EntityClass result = declared_[heir];
    result.keys.clear();
    result.models.clear();
    key_indices_.clear();
    masks_.clear();
    bool is_own_base = false;
    for (std::vector<std::size_t> waiting{heir}; !waiting.empty();) {
      const std::size_t next = waiting.back();
      waiting.pop_back();
      if (std::exchange(visited_by_[next], heir) == heir) {
        is_own_base |= next == heir;
        continue;
      }
      take_from(declared_[next], result);
      if (work_ > out_.max_keys) {
        out_.report(out_.sources[heir], limit_error("the count of keys, with those inherited,",
                                                    "max_keys", out_.max_keys));
        break;
      }
      waiting.insert(waiting.end(), bases_[next].rbegin(), bases_[next].rend());
    }
    if (is_own_base) warn(heir, "the class " + quote(result.name) + " inherits from itself");
    return result;
  }

  void take_from(const EntityClass& base, EntityClass& result) {
    if (result.description.empty()) result.description = base.description;
    if (!result.box) result.box = base.box;
    if (!result.color) result.color = base.color;
    result.lists_all_keys &= base.lists_all_keys;
    result.models.insert(result.models.end(), base.models.begin(), base.models.end());
    work_ += base.bases.size() + base.models.size();
    for (const KeyDefinition& key : base.keys) {
      work_ += 1 + key.choices.size() + key.flags.size();
      const auto [entry, is_new] = key_indices_.try_emplace(key.name, result.keys.size());
      if (is_new) result.keys.emplace_back(key).flags.clear();
      KeyDefinition& own = result.keys[entry->second];
      if (own.type != KeyType::flags || !(is_new || key.name == "spawnflags")) continue;
      for (const KeyFlag& flag : key.flags) {
        if (masks_.emplace(entry->second, flag.mask).second) own.flags.push_back(flag);
      }
    }
  }

  void warn(std::size_t index, std::string message) {
    out_.report(out_.sources[index], make_warning(Code::bad_class, std::move(message)));
  }

  ClassCollector& out_;
  const std::vector<EntityClass>& declared_;
  std::size_t work_ = 0;
  std::vector<std::vector<std::size_t>> bases_;
  std::vector<std::size_t> visited_by_;
  std::map<std::string, std::vector<std::size_t>> by_folded_name_;
  std::vector<std::string_view> names_;
  Speller speller_;

  // The keys and flags that the current class has so far.
  std::map<std::string_view, std::size_t> key_indices_;
  std::set<std::pair<std::size_t, std::uint32_t>> masks_;
};

} // namespace quakemap::detail
