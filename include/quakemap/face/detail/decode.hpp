#pragma once

// What the numbers on a plane line mean.

#include <quakemap/face/face_definition.hpp>
#include <quakemap/parse/detail/plane_syntax.hpp>
#include <quakemap/parse/detail/reading.hpp>
#include <quakemap/parse/detail/tail_syntax.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>

namespace quakemap::detail {

inline Vec3 vector_at(std::span<const double> numbers, std::size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

inline std::array<Vec3, 3> decode_points(const PlaneSyntax& plane) {
  return {vector_at(plane.numbers, 0), vector_at(plane.numbers, 3), vector_at(plane.numbers, 6)};
}

inline Diagnostic coordinate_error(const Limits& limits) {
  return limit_error("a coordinate here", "max_coordinate",
                     static_cast<std::size_t>(greater(coordinate_limit(limits), 0)));
}

/// Reports what is wrong with a plane, at `start`. Returns false past the coordinate limit.
inline bool decode_plane(const PlaneSyntax& syntax, Reading& reading, Location start,
                         Plane& plane) {
  const auto [p0, p1, p2] = decode_points(syntax);
  const double limit = coordinate_limit(reading.limits);
  const auto passes_near = [&] {
    return std::fabs(plane.distance) <= limit * component_sum(plane.normal);
  };
  bool in_range = false;
  if (syntax.is_equation) {
    plane = {p0, 0 - syntax.numbers[3]};
    if (largest_component(p0) < 1e-100) plane = {};
    in_range = largest_component(p0) <= 0x1p64 && passes_near();
  } else {
    plane = plane_from_points(p0, p1, p2);
    const double reach =
        greater(largest_component(p0), greater(largest_component(p1), largest_component(p2)));
    // Radiant can define the planes of a small brush by points that lie very far off.
    in_range = reach <= limit || (reach <= furthest_coordinate && passes_near());
  }
  if (!in_range) [[unlikely]] {
    reading.report(coordinate_error(reading.limits), start);
  } else if (component_sum(plane.normal) == 0) [[unlikely]] {
    reading.report(make_warning(Code::degenerate_plane,
                                syntax.is_equation
                                    ? "this face's normal is zero, so it is left out; delete it"
                                    : "this face's three points lie in a line, so it is left out; "
                                      "move a point or delete the face"),
                   start);
  }
  return in_range;
}

inline bool needs_warning(const TailSyntax& tail) {
  return tail.name.missing || tail.non_finite_rotation || !tail.unknown.empty();
}

inline void report_tail(const TailSyntax& tail, Reading& reading, Location start) {
  if (reading.diagnostics.overflowed()) return;
  if (tail.name.missing) {
    reading.report(make_warning(Code::missing_texture_name,
                                "this face has no texture name; give it a texture"),
                   start);
  }
  if (tail.non_finite_rotation) {
    reading.report(make_warning(Code::bad_number, "this face's rotation is not finite and is read "
                                                  "as 0; Valve220 does not use it for UVs"),
                   start);
  }
  if (!tail.unknown.empty()) {
    const bool words = std::any_of(tail.unknown.begin(), tail.unknown.end(),
                                   [](char c) { return is_letter(c) && to_lower(c) != 'e'; });
    reading.report(make_warning(Code::unknown_face_data,
                                std::string(words ? "the words" : "the numbers") +
                                    " after this face's alignment are not understood, so its "
                                    "UVs and flags may differ from the game's; they are kept "
                                    "as text, here and on later faces"),
                   start);
  }
}

/// The third number of a 1996 face swaps the axes (1) and flips S (2) and T (4).
inline Alignment qtest_alignment(std::span<const double> numbers) {
  const auto flips = static_cast<unsigned>(numbers[2]);
  const double s = (flips & 2U) != 0 ? -1 : 1;
  const double t = (flips & 4U) != 0 ? -1 : 1;
  const bool swapped = (flips & 1U) != 0;
  return {Projection::axial,
          {numbers[0], numbers[1]},
          swapped ? 90.0 : 0.0,
          swapped ? Vec2{-t, s} : Vec2{s, t}};
}

/// QuArK puts the texture's origin at the first point, and 128 texels at each of the others.
inline Alignment quark_alignment(const std::array<Vec3, 3>& points, int marker) {
  const Vec3 e = (points[marker == 1 ? 2 : 1] - points[0]) / 128;
  const Vec3 f = (points[marker == 1 ? 1 : 2] - points[0]) / 128;
  const double determinant = dot(cross(e, f), cross(e, f));
  Alignment alignment{Projection::quark};
  if (determinant < 1e-200) return alignment;
  alignment.u_axis = (e * dot(f, f) - f * dot(e, f)) / determinant;
  alignment.v_axis = (e * dot(e, f) - f * dot(e, e)) / determinant;
  alignment.offset = {0 - dot(alignment.u_axis, points[0]), 0 - dot(alignment.v_axis, points[0])};
  return alignment;
}

inline Alignment decode_alignment(Notation notation, std::span<const double> n) {
  switch (notation) {
  case Notation::qtest: return qtest_alignment(n);
  case Notation::axial: return {Projection::axial, {n[0], n[1]}, n[2], {n[3], n[4]}};
  case Notation::valve:
    return {Projection::valve220, {n[3], n[7]},    n[8],
            {n[9], n[10]},        vector_at(n, 0), vector_at(n, 4)};
  case Notation::matrix: break;
  }
  return {.projection = Projection::matrix, .matrix = {vector_at(n, 0), vector_at(n, 3)}};
}

/// `extras` are the numbers after the alignment.
inline std::optional<SurfaceFlags> decode_flags(std::span<const double> extras) {
  if (extras.size() < flags_size) return std::nullopt;
  const auto bits = [](double n) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(n));
  };
  return SurfaceFlags{bits(extras[0]), bits(extras[1]), extras[2]};
}

inline std::string decode_name(const NameSyntax& name) {
  return name.escaped ? unescape_name(name.text) : std::string(name.text);
}

inline FaceDefinition decode_face(const Plane& plane, const PlaneSyntax& syntax,
                                  const TailSyntax& tail) {
  const std::span<const double> numbers = std::span(tail.numbers).first(tail.count);
  const std::span<const double> extras = numbers.subspan(alignment_size(tail.notation));
  FaceDefinition face{.plane = plane,
                      .texture = decode_name(tail.name),
                      .alignment = decode_alignment(tail.notation, numbers),
                      .flags = decode_flags(extras),
                      .unknown = std::string(tail.unknown)};
  if (!syntax.is_equation) face.points = decode_points(syntax);
  if (tail.quark != 0) face.alignment = quark_alignment(decode_points(syntax), tail.quark);
  if (extras.size() == light_size) face.light = static_cast<std::int32_t>(extras[0]);
  if (extras.size() == flags_and_color_size) {
    const auto channel = [extras](std::size_t i) {
      return static_cast<std::int32_t>(extras[3 + i]);
    };
    face.color = {channel(0), channel(1), channel(2)};
  }
  return face;
}

} // namespace quakemap::detail
