#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/core/detail/hierarchy.hpp>

#include <cmath>
#include <numeric>

namespace quakemap::test {
namespace {

/// Checks that children share out their parent's boxes, and returns the depth below the node.
std::size_t checked_depth(const detail::Hierarchy& tree, std::uint32_t index,
                          std::uint32_t leaf_size) {
  const detail::Hierarchy::Node& node = tree.nodes.at(index);
  REQUIRE(node.boxes.size() > 0);
  REQUIRE(node.is_leaf() == (node.boxes.size() <= leaf_size));
  if (node.is_leaf()) return 0;
  const std::uint32_t middle = tree.nodes.at(index + 1).boxes.last;
  REQUIRE(tree.nodes.at(index + 1).boxes == detail::Slice{node.boxes.first, middle});
  REQUIRE(tree.nodes.at(node.second).boxes == detail::Slice{middle, node.boxes.last});
  return 1 + std::max(checked_depth(tree, index + 1, leaf_size),
                      checked_depth(tree, node.second, leaf_size));
}

TEST_CASE("a hierarchy holds each box once, however the boxes lie") {
  const detail::HierarchyOptions options{GENERATE(1U, 4U), GENERATE(false, true)};
  Dice dice(1);
  std::array<std::vector<Bounds>, 3> layouts;
  for (int i = 0; i < 300; ++i) {
    const Vec3 corner = dice.real_point(1e3);
    layouts[0].push_back({corner, corner + Vec3{8, 16, 32}});
    layouts[1].push_back({{1, 1, 1}, {1, 1, 1}});
    layouts[2].push_back({{}, {std::pow(1.4, i), 1, 1}});
  }
  for (const std::vector<Bounds>& boxes : layouts) {
    detail::Hierarchy tree = detail::build_hierarchy(boxes, options);
    CHECK(checked_depth(tree, 0, options.leaf_size) < detail::Hierarchy::max_depth);
    Bounds all;
    for (const Bounds& box : boxes) all.add(box);
    CHECK(tree.node_bounds(boxes).at(0) == all);
    std::vector<std::uint32_t> each(boxes.size());
    std::iota(each.begin(), each.end(), 0);
    std::sort(tree.order.begin(), tree.order.end());
    CHECK(tree.order == each);
  }
  CHECK(detail::build_hierarchy({}).nodes.empty());
}

} // namespace
} // namespace quakemap::test
