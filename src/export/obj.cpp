// A Level as Wavefront OBJ and MTL.

#include <quakemap/cells/view.hpp>
#include <quakemap/core/version.hpp>
#include <quakemap/export/detail/names.hpp>
#include <quakemap/export/detail/respace.hpp>
#include <quakemap/export/export.hpp>
#include <quakemap/export/images.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>

namespace quakemap {
namespace {

using namespace detail;

/// Writes each value once and numbers it, so that triangles which meet share their vertices.
template <std::size_t N> class Pool {
public:
  explicit Pool(const char* keyword) : keyword_(keyword) {}

  std::size_t number_of(const std::array<float, N>& value, std::string& text) {
    const auto [at, is_new] = numbers_.try_emplace(value, count_ + 1);
    if (is_new) {
      ++count_;
      fmt::format_to(std::back_inserter(text), "{} {}\n", keyword_, fmt::join(value, " "));
    }
    return at->second;
  }

  /// Objects share no values, since some readers do not support that.
  void start_object() { numbers_.clear(); }

private:
  const char* keyword_;
  std::map<std::array<float, N>, std::size_t> numbers_;
  std::size_t count_ = 0;
};

/// Batches with just the triangles in `ranges`, and the vertices of those.
std::vector<MeshBatch> part_of(const Mesh& mesh, std::span<const DrawRange> ranges) {
  std::vector<MeshBatch> parts;
  const MeshBatch* whole = nullptr;
  for (const DrawRange& range : ranges) {
    if (std::exchange(whole, &mesh.batches[range.batch]) != &mesh.batches[range.batch]) {
      parts.push_back({whole->texture});
    }
    for (const std::uint32_t index :
         std::span(whole->indices).subspan(range.first_index, range.index_count)) {
      parts.back().indices.push_back(count_of(parts.back().vertices));
      parts.back().vertices.push_back(whole->vertices[index]);
    }
  }
  return parts;
}

class ObjWriter {
public:
  ObjWriter(const Level& level, const std::vector<std::string>& materials, const View* view)
      : level_(level), view_(view), materials_(materials), respace_(level.space(), VDirection::up) {
  }

  std::string write(std::string_view library) && {
    text_ = fmt::format("# quakemap {}\nmtllib {}\n", version, library);
    for (const Model& model : level_.models()) {
      const LevelEntity& entity = level_.entities()[model.entity];
      if (view_ != nullptr && entity.source.classname() == "worldspawn") {
        add_object(entity, part_of(model.mesh, view_->ranges()));
      } else if (view_ == nullptr || view_->may_see(model.bounds, entity.pose)) {
        add_object(entity, model.mesh.batches);
      }
    }
    return std::move(text_);
  }

private:
  void add_object(const LevelEntity& entity, const std::vector<MeshBatch>& batches) {
    if (batches.empty()) return;
    text_ += fmt::format("o {}\n", names_.take(plain_name(name_of(entity.source))));
    positions_.start_object();
    uvs_.start_object();
    normals_.start_object();
    std::string faces;
    for (const MeshBatch& batch : batches) {
      add_batch(batch, respace_.pose(entity.pose), faces);
    }
    text_ += faces;
  }

  void add_batch(const MeshBatch& batch, const Pose& pose, std::string& faces) {
    std::vector<std::string> corners;
    corners.reserve(batch.vertices.size());
    for (const MeshVertex& original : batch.vertices) {
      const MeshVertex vertex = respace_.vertex(original);
      const std::size_t position =
          positions_.number_of(to_floats(pose.to_world(to_vec3(vertex.position))), text_);
      const std::size_t uv = uvs_.number_of(vertex.uv, text_);
      const std::size_t normal =
          normals_.number_of(to_floats(pose.direction_to_world(to_vec3(vertex.normal))), text_);
      corners.push_back(fmt::format("{}/{}/{}", position, uv, normal));
    }
    faces += fmt::format("usemtl {}\n", materials_[batch.texture]);
    const std::vector<std::uint32_t> indices = respace_.indices(batch);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      fmt::format_to(std::back_inserter(faces), "f {} {} {}\n", corners[indices[i]],
                     corners[indices[i + 1]], corners[indices[i + 2]]);
    }
  }

  const Level& level_;
  const View* view_;
  const std::vector<std::string>& materials_;
  Respace respace_;
  UniqueNames names_;
  Pool<3> positions_{"v"};
  Pool<2> uvs_{"vt"};
  Pool<3> normals_{"vn"};
  std::string text_;
};

/// Readers take a leading '-' for an option, and drop leading spaces.
std::string reference_to(const std::string& file) {
  return file.starts_with('-') || file.starts_with(' ') ? fmt::format("./{}", file) : file;
}

} // namespace

Result<std::vector<ExportedFile>> export_obj(const Level& level, std::string_view file_name,
                                             const ExportOptions& options) {
  const auto is_refused = [](char c) { return c == '/' || c == '\\' || (is_blank(c) && c != ' '); };
  if (!folded_path(file_name).ends_with(".obj") ||
      std::any_of(file_name.begin(), file_name.end(), is_refused)) {
    return {std::nullopt,
            {make_error(Code::invalid_argument,
                        fmt::format("{} must end in .obj and have no slash or control character",
                                    quote(file_name)))}};
  }
  const std::string_view stem = file_name.substr(0, file_name.size() - 4);

  Result<LevelImages<std::string>> images = encode_images(level, options);
  if (!images) return {std::nullopt, images.diagnostics()};
  LevelImages<std::string>& textures = *images;
  std::vector<ExportedFile> files;
  files.reserve(textures.items.size() + 2);
  UniqueNames image_names;
  for (auto& item : textures.items) {
    files.push_back(
        {fmt::format("{}_textures/{}.png", stem, image_names.take(plain_name(item.name))),
         std::move(item.image)});
  }

  std::string library = fmt::format("# quakemap {}\n", version);
  std::vector<std::string> materials;
  UniqueNames material_names;
  for (std::size_t i = 0; i < level.textures().size(); ++i) {
    const LevelTexture& texture = level.textures()[i];
    const std::string image = reference_to(files[textures.item_of[i]].name);
    materials.push_back(material_names.take(plain_name(texture.name)));
    library += fmt::format("\nnewmtl {}\nKd 1 1 1\nKs 0 0 0\nd {}\nillum 1\nmap_Kd {}\n",
                           materials.back(), textures.opacity(level, i), image);
    if (texture.transparency != Transparency::opaque &&
        textures.items[textures.item_of[i]].has_alpha) {
      library += fmt::format("map_d {}\n", image);
    }
  }
  files.push_back({fmt::format("{}.mtl", stem), std::move(library)});
  std::string geometry =
      ObjWriter(level, materials, options.view).write(reference_to(files.back().name));
  files.push_back({std::string(file_name), std::move(geometry)});
  return {std::move(files), images.diagnostics()};
}

} // namespace quakemap
