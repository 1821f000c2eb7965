#include <quakemap/import/detail/outline.hpp>

#include <clipper.hpp>

namespace quakemap::detail {

std::vector<Outline> fill_outline(const Outline& outline) {
  ClipperLib::Path path;
  for (const Vec2 point : outline) path.emplace_back(std::llround(point.x), std::llround(point.y));
  ClipperLib::Clipper clipper;
  ClipperLib::Paths paths;
  // Clipper throws only for open paths and for coordinates beyond 2^62.
  if (clipper.AddPath(path, ClipperLib::ptSubject, true)) {
    clipper.Execute(ClipperLib::ctUnion, paths, ClipperLib::pftNonZero);
  }
  std::vector<Outline> filled;
  for (const ClipperLib::Path& part : paths) {
    Outline& points = filled.emplace_back();
    for (const ClipperLib::IntPoint& point : part) {
      points.push_back({static_cast<double>(point.X), static_cast<double>(point.Y)});
    }
  }
  return filled;
}

} // namespace quakemap::detail
