#pragma once

// From faces in map space to the numbers that represent them in a chosen format.

#include <quakemap/face/face_definition.hpp>
#include <quakemap/write/detail/face_line.hpp>
#include <quakemap/write/detail/fit.hpp>
#include <quakemap/write/detail/format.hpp>
#include <quakemap/write/detail/write_report.hpp>
#include <quakemap/write/options.hpp>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// A face on its way to a plane line.
struct Draft {
  FaceDefinition face; ///< In map space. Its alignment is kept if it produces `uv`.
  UvMap uv;            ///< The UV mapping that the written face must produce.
  Projection projection = Projection::axial;
  bool as_equation = false;
  Location location{};
  std::uint8_t quark = 0; ///< The marker that goes with the points.
};

class BrushEncoder {
public:
  /// A face whose UVs move further than this many texels gets a warning.
  static constexpr double uv_tolerance = 0.005;

  BrushEncoder(const WriteOptions& options, const Limits& limits, AxialTies ties,
               WriteReport& report)
      : options_(options), limits_(limits), ties_(ties), report_(report) {}

  /// What equations and Valve220 offsets are measured from: zero outside id Tech 4.
  Vec3 origin;
  /// The brush being written.
  std::vector<Draft> drafts;

  /// The mapping that a reader gets from this alignment.
  [[nodiscard]] UvMap mapping(const Alignment& alignment, const Plane& plane) const {
    UvMap uv = uv_map(alignment, plane.normal, ties_);
    if (alignment.projection == Projection::valve220) uv.offset = uv(-origin);
    return uv;
  }

  /// Computes each draft's plane and alignment in its target form, and warns of any loss.
  void settle() {
    outlines_.clear();
    for (std::size_t i = 0; i < drafts.size(); ++i) {
      report_.at_face(i, drafts[i].location);
      settle_plane(i);
      settle_alignment(i);
    }
  }

  /// A settled draft's plane and alignment.
  [[nodiscard]] FaceLine line_of(const Draft& draft) const {
    FaceLine line;
    line.quark = draft.quark;
    line.plane.is_equation = draft.as_equation;
    if (const auto& [n, distance] = draft.face.plane; draft.as_equation) {
      line.plane.numbers = {n.x, n.y, n.z, tidy_position(dot(n, origin) - distance)};
    } else {
      for (std::size_t i = 0; i < 9; ++i)
        line.plane.numbers[i] = (*draft.face.points)[i / 3][i % 3];
    }
    const Alignment& a = draft.face.alignment;
    if (a.projection == Projection::matrix) {
      line.notation = Notation::matrix;
      for (const Vec3 row : a.matrix) line.add({row.x, row.y, row.z});
      return line;
    }
    if (a.projection == Projection::valve220) {
      line.notation = Notation::valve;
      line.add({a.u_axis.x, a.u_axis.y, a.u_axis.z, a.offset.x});
      line.add({a.v_axis.x, a.v_axis.y, a.v_axis.z, a.offset.y});
    } else {
      line.add({a.offset.x, a.offset.y});
    }
    line.add({a.rotation, a.scale.x, a.scale.y});
    return line;
  }

  /// Adds what `format` has after the alignment, and warns of data that the format cannot hold.
  void add_extras(FaceLine& line, const FaceDefinition& face, const Format& format) {
    const Extras extras = format.extras;
    const bool has_color = face.color && extras == Extras::flags_and_color;
    const SurfaceFlags flags = face.flags.value_or(SurfaceFlags{});
    if (extras == Extras::none || extras == Extras::light) {
      if (flags != SurfaceFlags{}) drop("flags", format);
    } else if (face.flags || has_color || extras == Extras::flags) {
      // id's compilers read these with atoi(), which may clip the top bit of an unsigned number.
      line.add({static_cast<double>(static_cast<std::int32_t>(flags.contents)),
                static_cast<double>(static_cast<std::int32_t>(flags.surface)), flags.value});
    }
    if (has_color) {
      for (const int channel : *face.color) line.add({static_cast<double>(channel)});
    } else if (face.color && *face.color != std::array<int, 3>{}) {
      drop("colour", format);
    }
    if (extras == Extras::light) {
      line.add({static_cast<double>(face.light.value_or(0))});
    } else if (face.light.value_or(0) > 0) {
      drop("light value", format);
    }
    if (!face.unknown.empty()) drop("unknown data " + quote(face.unknown), format);
  }

  /// Warns once for each name.
  void check_length(const std::string& name, const Format& format) {
    if (name.size() <= format.longest_name || !long_names_.insert(name).second) return;
    report_.warn(Code::data_lost, "this texture name is written whole, but the game keeps only " +
                                      std::to_string(format.longest_name) +
                                      " characters; shorten " + quote(name) +
                                      " here and wherever else it occurs");
  }

private:
  void drop(const std::string& what, const Format& format) {
    report_.warn(Code::data_lost, "this face loses its " + what + ", for which " +
                                      std::string(to_string(format.dialect)) + " has no place");
  }

  /// Most brushes never need their polygons, so these are built on demand.
  std::span<const Vec3> outline(std::size_t face) {
    if (outlines_.empty()) {
      std::vector<Plane> planes;
      planes.reserve(drafts.size());
      for (const Draft& draft : drafts) planes.push_back(draft.face.plane);
      outlines_ = outlines_of(builder_.build(planes, limits_), planes.size());
    }
    return outlines_[face];
  }

  void settle_plane(std::size_t index) {
    FaceDefinition& face = drafts[index].face;
    if (drafts[index].as_equation && face.points) {
      face.plane = normalized(face.plane);
      face.points.reset();
    } else if (!drafts[index].as_equation && !face.points) {
      face.points = points_on(face.plane, outline(index));
      face.plane = plane_through(*face.points);
    }
  }

  void settle_alignment(std::size_t index) {
    Draft& draft = drafts[index];
    Alignment& alignment = draft.face.alignment;
    const Plane& plane = draft.face.plane;
    const UvUnit unit = draft.projection == Projection::matrix ? UvUnit::repeats : UvUnit::texels;
    if (draft.uv.unit != unit) change_unit(draft, unit);
    if (draft.projection == Projection::quark && settle_quark(draft)) return;
    const auto error = [&] { return difference(mapping(alignment, plane), draft.uv); };
    if (alignment.projection == draft.projection && vanishes_on(error(), plane)) return;

    if (draft.projection == Projection::matrix) {
      alignment = fit_matrix(draft.uv, plane);
    } else if (draft.projection == Projection::valve220) {
      alignment =
          fit_valve220({draft.uv.u_axis, draft.uv.v_axis, draft.uv(origin), unit}, alignment);
    } else {
      alignment = fit_axial(draft.uv, plane, alignment, ties_);
    }
    if (vanishes_on(error(), plane)) return;

    // A texture that is measured in repeats may be large.
    const double texels = unit == UvUnit::repeats ? 4096 : 1;
    if (worst_at(error(), outline(index)) * texels <= uv_tolerance) return;
    const Vec2 miss = error()(middle_of(plane, outline(index)));
    if (unit == UvUnit::repeats) {
      alignment.matrix[0].z -= miss.x;
      alignment.matrix[1].z -= miss.y;
    } else {
      alignment.offset = alignment.offset - miss;
    }
    const double worst = worst_at(error(), outline(index)) * texels;
    if (worst <= uv_tolerance) return;
    report_.warn(Code::alignment_lost,
                 "this face's projection cannot hold its texture's shear or stretch, so its UVs "
                 "move by up to " +
                     format_number(std::ceil(worst * 100) / 100) +
                     " texels; Valve220 holds any alignment");
  }

  /// A mapping that no three points can represent falls back to the axial projection.
  static bool settle_quark(Draft& draft) {
    const std::optional<PlanePoints> points = fit_quark(draft.uv, draft.face.plane);
    draft.quark = 0;
    if (!points) {
      draft.projection = Projection::axial;
      return false;
    }
    draft.face.points = facing(*points, draft.face.plane.normal);
    draft.quark = draft.face.points == points ? 2 : 1;
    return true;
  }

  void change_unit(Draft& draft, UvUnit unit) {
    Vec2 k = size_of(draft.face.texture);
    if (unit == UvUnit::repeats) k = {1 / k.x, 1 / k.y};
    const UvMap uv = draft.uv;
    draft.uv = {uv.u_axis * k.x, uv.v_axis * k.y, {uv.offset.x * k.x, uv.offset.y * k.y}, unit};
  }

  Vec2 size_of(const std::string& texture) {
    const auto [entry, is_new] = sizes_.try_emplace(texture, Vec2{64, 64});
    if (!is_new) return entry->second;
    const auto header = options_.texture_header ? options_.texture_header(texture) : std::nullopt;
    if (header && header->width > 0 && header->height > 0) {
      entry->second = {static_cast<double>(header->width), static_cast<double>(header->height)};
    } else {
      report_.warn(Code::unknown_texture_size, "the size of the texture " + quote(texture) +
                                                   " is needed and not known, so 64x64 is used "
                                                   "here and wherever else it occurs");
    }
    return entry->second;
  }

  const WriteOptions& options_;
  Limits limits_;
  AxialTies ties_;
  WriteReport& report_;
  PolyhedronBuilder builder_;
  std::vector<std::vector<Vec3>> outlines_;
  std::map<std::string, Vec2> sizes_;
  std::set<std::string> long_names_;
};

} // namespace quakemap::detail
