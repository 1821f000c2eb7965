#pragma once

// Expands a world's groups into a flat list of objects.

#include <quakemap/import/detail/assembler.hpp>
#include <quakemap/import/detail/bzw_parts.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace quakemap::detail {

/// One instance of a group, or the world itself.
struct BzwInstance {
  const BzwInstance* parent = nullptr;
  const BzwObject* group = nullptr;
  const std::vector<BzwObject>* objects = nullptr;
  Transform transform{};  ///< To map space.
  std::size_t number = 0; ///< The index among its parent's groups of the same definition.
  std::size_t depth = 0;
};

struct PlacedObject {
  const BzwObject* object;
  const std::vector<BzwPart>* parts;
  const BzwInstance* instance;
};

/// Every limit is checked here, where an object costs a few bytes, before any brush is made.
class GroupExpander {
public:
  GroupExpander(const BzwWorld& world, const ImportLimits& limits, ImportReport& report,
                MapAssembler& map)
      : world_(&world), limits_(&limits), report_(&report), map_(&map) {}

  /// Each instance's own objects come before those of its groups, which is how the game counts
  /// teleporters. The result lives as long as this object.
  const std::vector<PlacedObject>& run(double scale) {
    expand(instances_.emplace_back(
        BzwInstance{.objects = &world_->objects, .transform = scaling({scale, scale, scale})}));
    return placed_;
  }

private:
  void expand(const BzwInstance& instance) {
    for (const BzwObject& object : *instance.objects) {
      if (!report_->within(++visited_, limits_->max_objects, "the number of objects placed",
                           "max_objects", object.place)) {
        return;
      }
      if (object.kind != BzwKind::group) place(object, instance);
    }
    std::map<const void*, std::size_t> counts;
    for (const BzwObject& group : *instance.objects) {
      if (group.kind != BzwKind::group || report_->stopped()) continue;
      if (const std::vector<BzwObject>* objects = contents_of(group, instance)) {
        expand(instances_.emplace_back(BzwInstance{&instance, &group, objects,
                                                   instance.transform * placement_of(group),
                                                   counts[objects]++, instance.depth + 1}));
      }
    }
  }

  const std::vector<BzwObject>* contents_of(const BzwObject& group, const BzwInstance& within) {
    const auto found = world_->definitions.find(group.definition);
    const char* fault = found == world_->definitions.end() ? " is not defined" : nullptr;
    for (const BzwInstance* outer = &within; outer && !fault; outer = outer->parent) {
      if (outer->objects == &found->second) fault = " holds itself";
    }
    if (fault && refused_.insert(&group).second) {
      report_->warn(Code::bad_reference,
                    quote(group.definition) + fault + ", so this group is left out", group.place);
    }
    const bool allowed =
        !fault &&
        report_->within(within.depth + 1, std::min<std::size_t>(limits_->max_group_depth, 256),
                        "the nesting of groups", "max_group_depth", group.place);
    return allowed ? &found->second : nullptr;
  }

  void place(const BzwObject& object, const BzwInstance& instance) {
    const auto [entry, is_new] = parts_.try_emplace(&object);
    if (is_new) entry->second = PartMaker(object, *limits_, *report_).run();
    brushes_ += entry->second.size();
    for (const BzwPart& part : entry->second) faces_ += part.face_count();
    map_->fits(brushes_, faces_, object.place);
    placed_.push_back({&object, &entry->second, &instance});
  }

  const BzwWorld* world_;
  const ImportLimits* limits_;
  ImportReport* report_;
  MapAssembler* map_;
  std::deque<BzwInstance> instances_;
  std::vector<PlacedObject> placed_;
  std::map<const BzwObject*, std::vector<BzwPart>> parts_;
  std::set<const BzwObject*> refused_;
  std::size_t visited_ = 0;
  std::size_t brushes_ = 0;
  std::size_t faces_ = 0;
};

} // namespace quakemap::detail
