#include "tracer.hpp"

#include <cmath>

namespace dump_map {
namespace {

using quakemap::Bounds;

constexpr std::size_t leaf_size = 3;
constexpr std::size_t bin_count = 12;

struct Bin {
  Bounds bounds;
  double count = 0;

  void add(const Bin& other) {
    bounds.add(other.bounds);
    count += other.count;
  }

  /// The chance that a ray enters a box goes with its surface (MacDonald and Booth 1990).
  [[nodiscard]] double cost() const {
    const Vec3 size = bounds.size();
    return count * (size.x * size.y + size.y * size.z + size.z * size.x);
  }
};

Bounds box_around(const std::array<Vec3, 3>& corners) {
  Bounds bounds;
  for (const Vec3& corner : corners) bounds.add(corner);
  return bounds;
}

} // namespace

Tracer::Slabs::Slabs(const Ray& ray) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double along = std::fabs(ray.direction[axis]) < 1e-20 ? 1e-20 : ray.direction[axis];
    origin[axis] = static_cast<float>(ray.origin[axis]);
    inverse[axis] = 1 / static_cast<float>(along);
    near[axis] = along > 0 ? axis : axis + 3;
    far[axis] = along > 0 ? axis + 3 : axis;
  }
}

Tracer::Tracer(std::span<const Triangle> triangles) {
  leaves_.reserve(triangles.size());
  for (const Triangle& triangle : triangles) {
    leaves_.push_back({triangle.corners, static_cast<std::uint32_t>(leaves_.size())});
    for (const Vec3& corner : triangle.corners)
      padding_ = std::max(padding_, length(corner) * 1e-6);
  }
  add_node(leaves_, 1);
}

Bounds Tracer::bounds_of(std::span<const Leaf> leaves) {
  Bounds bounds;
  for (const Leaf& leaf : leaves) bounds.add(box_around(leaf.corners));
  return bounds;
}

/// Sorts the leaves into the two cheapest groups, and gives the size of the first.
std::size_t Tracer::split(std::span<Leaf> leaves) {
  Bounds centers;
  for (const Leaf& leaf : leaves) centers.add(box_around(leaf.corners).center());
  const auto bin_of = [&centers](const Bounds& box, std::size_t axis) {
    const double share = (box.center()[axis] - centers.min[axis]) / (centers.size()[axis] + 1e-9);
    return std::min(static_cast<std::size_t>(share * bin_count), bin_count - 1);
  };
  std::array<std::array<Bin, bin_count>, 3> bins;
  for (const Leaf& leaf : leaves) {
    const Bounds box = box_around(leaf.corners);
    for (std::size_t axis = 0; axis < 3; ++axis) bins[axis][bin_of(box, axis)].add({box, 1});
  }

  double least = std::numeric_limits<double>::max();
  std::size_t best_axis = 0;
  std::size_t best_cut = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::array<Bin, bin_count> above = bins[axis];
    for (std::size_t i = bin_count - 1; i-- > 0;) above[i].add(above[i + 1]);
    Bin below;
    for (std::size_t cut = 1; cut < bin_count; ++cut) {
      below.add(bins[axis][cut - 1]);
      if (below.count == 0 || above[cut].count == 0) continue;
      if (const double cost = below.cost() + above[cut].cost(); cost < least) {
        least = cost;
        best_axis = axis;
        best_cut = cut;
      }
    }
  }
  if (best_cut == 0) return leaves.size() / 2;
  const auto middle = std::partition(leaves.begin(), leaves.end(), [&](const Leaf& leaf) {
    return bin_of(box_around(leaf.corners), best_axis) < best_cut;
  });
  return static_cast<std::size_t>(middle - leaves.begin());
}

std::uint32_t Tracer::add_node(std::span<Leaf> leaves, unsigned depth) {
  std::array<std::span<Leaf>, width> groups{leaves};
  for (std::size_t i = 1; i < width; ++i) {
    std::span<Leaf>& largest = *std::max_element(
        groups.begin(), groups.end(), [](auto a, auto b) { return a.size() < b.size(); });
    if (largest.size() < 2) break;
    const std::size_t count = split(largest);
    groups[i] = largest.subspan(count);
    largest = largest.first(count);
  }

  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  Node node{};
  for (std::size_t i = 0; i < width; ++i) {
    // No ray enters a box that is inside out.
    const Bounds box = groups[i].empty() ? Bounds{{1e15, 1e15, 1e15}, {-1e15, -1e15, -1e15}}
                                         : bounds_of(groups[i]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      node.sides[axis][i] = static_cast<float>(box.min[axis] - padding_);
      node.sides[axis + 3][i] = static_cast<float>(box.max[axis] + padding_);
    }
    if (groups[i].size() > leaf_size && depth < max_depth) {
      node.children[i] = {add_node(groups[i], depth + 1), 0};
    } else if (!groups[i].empty()) {
      node.children[i] = {static_cast<std::uint32_t>(groups[i].data() - leaves_.data()),
                          static_cast<std::uint32_t>(groups[i].size())};
    }
  }
  nodes_[index] = node;
  return index;
}

} // namespace dump_map
