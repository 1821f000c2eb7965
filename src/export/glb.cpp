// A Level as binary glTF, through tinygltf.

#include <quakemap/core/detail/utf8.hpp>
#include <quakemap/core/version.hpp>
#include <quakemap/export/detail/names.hpp>
#include <quakemap/export/detail/punctual.hpp>
#include <quakemap/export/detail/respace.hpp>
#include <quakemap/export/export.hpp>
#include <quakemap/export/images.hpp>

#include <tiny_gltf.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>
#include <span>
#include <sstream>

namespace quakemap {
namespace {

using namespace detail;
namespace gltf = tinygltf;

static_assert(std::endian::native == std::endian::little, "buffers are written as they are held");

constexpr const char* unlit = "KHR_materials_unlit";
constexpr const char* lightmapped = "MOZ_lightmap";

/// A renderer decodes a lightmap from sRGB. This factor maps the byte 128 to 1.
constexpr double lightmap_intensity = 4.6326;

template <class T> int append(std::vector<T>& list, T item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size() - 1);
}

std::vector<double> numbers_of(Vec3 v) { return {v.x, v.y, v.z}; }

/// Of a repeated key the last counts, as in the games.
gltf::Value extras_of(const Entity& entity) {
  gltf::Value::Object extras;
  for (const Property property : entity.properties()) {
    extras[to_utf8(property.key)] = gltf::Value(to_utf8(property.value));
  }
  return extras.empty() ? gltf::Value() : gltf::Value(std::move(extras));
}

/// Later versions of tinygltf have a field for a node's light, and drop the extension if that field
/// is not set.
template <class Node> void attach_light(Node& node, int light) {
  if constexpr (requires { node.light; }) {
    node.light = light;
  } else {
    node.extensions["KHR_lights_punctual"] =
        gltf::Value(gltf::Value::Object{{"light", gltf::Value(light)}});
  }
}

bool fit(std::span<const Image> lightmaps, std::span<const AtlasPage> pages) {
  return std::equal(lightmaps.begin(), lightmaps.end(), pages.begin(), pages.end(),
                    [](const Image& image, AtlasPage page) {
                      return image.width == page.width && image.height == page.height;
                    });
}

class GlbWriter {
public:
  GlbWriter(const Level& level, const ExportOptions& options)
      : level_(level), options_(options), respace_(level.space(), VDirection::down) {}

  Result<std::string> write() && {
    if (!options_.lightmaps.empty() && !fit(options_.lightmaps, level_.atlas().pages)) {
      return {
          std::nullopt,
          {make_error(Code::invalid_argument,
                      "there must be one lightmap for each of the level's pages, of its size")}};
    }
    file_.asset.version = "2.0";
    file_.asset.generator = std::string("quakemap ").append(version);
    file_.defaultScene = append(file_.scenes, {});
    file_.scenes[0].name = "level";
    const Result<LevelImages<std::string>> images = encode_images(level_, options_);
    if (!images) return {std::nullopt, images.diagnostics()};
    const LevelImages<std::string>& textures = *images;
    add_textures(textures);
    for (std::size_t i = 0; i < level_.textures().size(); ++i) add_material(textures, i);
    if (std::vector<Diagnostic> errors = add_lightmaps(); !errors.empty()) {
      return {std::nullopt, std::move(errors)};
    }
    add_entities_and_groups();
    for (const Light& light : level_.lights()) add_light(light);
    for (const Model& model : level_.models()) add_trigger_hulls(model);
    if (!buffer_.data.empty()) file_.buffers.push_back(std::move(buffer_));

    std::ostringstream stream;
    const bool written = gltf::TinyGLTF().WriteGltfSceneToStream(&file_, stream, false, true);
    const std::uint64_t binary = file_.buffers.empty() ? 0 : file_.buffers[0].data.size();
    std::string bytes = std::move(stream).str();
    if (!written || std::max<std::uint64_t>(binary, bytes.size()) > UINT32_MAX) {
      return {std::nullopt, {make_error(Code::limit_exceeded, "a .glb file cannot hold 4 GiB")}};
    }
    return {std::move(bytes), images.diagnostics()};
  }

private:
  template <class Items> int add_view(const Items& items, int target = 0, std::size_t stride = 0) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(items.data());
    gltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = (buffer_.data.size() + 3) / 4 * 4;
    view.byteLength = std::span(items).size_bytes();
    view.byteStride = stride;
    view.target = target;
    buffer_.data.resize(view.byteOffset);
    buffer_.data.insert(buffer_.data.end(), bytes, bytes + view.byteLength);
    return append(file_.bufferViews, std::move(view));
  }

  int add_accessor(int view, std::size_t offset, std::size_t count, int type,
                   int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
    gltf::Accessor accessor;
    accessor.bufferView = view;
    accessor.byteOffset = offset;
    accessor.count = count;
    accessor.type = type;
    accessor.componentType = component;
    return append(file_.accessors, std::move(accessor));
  }

  void add_textures(const LevelImages<std::string>& textures) {
    if (textures.items.empty()) return;
    gltf::Sampler& sampler = file_.samplers.emplace_back();
    sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    sampler.magFilter =
        options_.smooth_textures ? TINYGLTF_TEXTURE_FILTER_LINEAR : TINYGLTF_TEXTURE_FILTER_NEAREST;
    for (const auto& item : textures.items) add_texture(to_utf8(item.name), item.image);
  }

  /// Adds a texture that uses the latest sampler.
  void add_texture(std::string name, const std::string& png) {
    gltf::Image image;
    image.name = std::move(name);
    image.mimeType = "image/png";
    image.bufferView = add_view(png);
    gltf::Texture& texture = file_.textures.emplace_back();
    texture.sampler = static_cast<int>(file_.samplers.size() - 1);
    texture.source = append(file_.images, std::move(image));
  }

  /// Returns the error, if there is one.
  std::vector<Diagnostic> add_lightmaps() {
    if (options_.lightmaps.empty()) return {};
    // Mipmaps of a page would blend neighbouring charts.
    gltf::Sampler& sampler = file_.samplers.emplace_back();
    sampler.minFilter = sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
    sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    first_lightmap_ = file_.textures.size();
    std::vector<Result<std::string>> pngs(options_.lightmaps.size(), std::string());
    run_tasks(options_.parallel_for, pngs.size(),
              [&](std::size_t page) { pngs[page] = encode_png(options_.lightmaps[page]); });
    for (std::size_t page = 0; page < pngs.size(); ++page) {
      if (!pngs[page]) return pngs[page].diagnostics();
      add_texture("lightmap_" + std::to_string(page), *pngs[page]);
    }
    file_.extensionsUsed.emplace_back(lightmapped);
    return {};
  }

  /// A material names one lightmap, so a texture gets a copy for each page after its first.
  int material_of(const MeshBatch& batch) {
    const auto own = static_cast<int>(batch.texture);
    if (options_.lightmaps.empty() || batch.lightmap_uvs.empty()) return own;
    const auto [entry, is_new] =
        lit_materials_.try_emplace({batch.texture, batch.lightmap_page}, own);
    if (!is_new) return entry->second;
    if (gltf::Material copy = file_.materials[batch.texture];
        copy.extensions.contains(lightmapped)) {
      copy.name = material_names_.take(copy.name);
      entry->second = append(file_.materials, std::move(copy));
    }
    file_.materials[static_cast<std::size_t>(entry->second)].extensions[lightmapped] =
        gltf::Value(gltf::Value::Object{
            {"index", gltf::Value(static_cast<int>(first_lightmap_ + batch.lightmap_page))},
            {"texCoord", gltf::Value(1)},
            {"intensity", gltf::Value(lightmap_intensity)}});
    return entry->second;
  }

  void add_material(const LevelImages<std::string>& textures, std::size_t index) {
    const LevelTexture& texture = level_.textures()[index];
    gltf::Material& material = file_.materials.emplace_back();
    material.name = material_names_.take(to_utf8(texture.name));
    material.doubleSided = texture.two_sided;
    if (texture.transparency == Transparency::masked) material.alphaMode = "MASK";
    if (texture.transparency == Transparency::translucent) material.alphaMode = "BLEND";
    gltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
    pbr.baseColorTexture.index = static_cast<int>(textures.item_of[index]);
    pbr.baseColorFactor = {1, 1, 1, textures.opacity(level_, index)};
    pbr.metallicFactor = 0;
    if (!texture.sky && !texture.liquid) return;
    material.extras = gltf::Value(gltf::Value::Object{{"sky", gltf::Value(texture.sky)},
                                                      {"liquid", gltf::Value(texture.liquid)}});
    if (!texture.sky) return;
    material.extensions[unlit] = gltf::Value(gltf::Value::Object());
    file_.extensionsUsed = {unlit};
  }

  int add_indices(const MeshBatch& batch) {
    constexpr int target = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER;
    const std::vector<std::uint32_t> wide = respace_.indices(batch);
    if (batch.vertices.size() > UINT16_MAX) {
      return add_accessor(add_view(wide, target), 0, wide.size(), TINYGLTF_TYPE_SCALAR,
                          TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
    }
    const std::vector<std::uint16_t> narrow(wide.begin(), wide.end());
    return add_accessor(add_view(narrow, target), 0, narrow.size(), TINYGLTF_TYPE_SCALAR,
                        TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
  }

  gltf::Primitive make_primitive(const MeshBatch& batch) {
    std::vector<MeshVertex> vertices = batch.vertices;
    Bounds bounds;
    for (MeshVertex& vertex : vertices) {
      vertex = respace_.vertex(vertex);
      bounds.add(to_vec3(vertex.position));
    }
    const int view = add_view(vertices, TINYGLTF_TARGET_ARRAY_BUFFER, sizeof(MeshVertex));
    gltf::Primitive primitive;
    const auto add = [&](const char* name, std::size_t offset, int type) {
      primitive.attributes[name] = add_accessor(view, offset, vertices.size(), type);
    };
    add("POSITION", offsetof(MeshVertex, position), TINYGLTF_TYPE_VEC3);
    file_.accessors.back().minValues = numbers_of(bounds.min);
    file_.accessors.back().maxValues = numbers_of(bounds.max);
    add("NORMAL", offsetof(MeshVertex, normal), TINYGLTF_TYPE_VEC3);
    add("TANGENT", offsetof(MeshVertex, tangent), TINYGLTF_TYPE_VEC4);
    add("TEXCOORD_0", offsetof(MeshVertex, uv), TINYGLTF_TYPE_VEC2);
    if (std::vector<std::array<float, 2>> uvs = batch.lightmap_uvs; !uvs.empty()) {
      for (std::array<float, 2>& uv : uvs) uv = respace_.uv(uv);
      primitive.attributes["TEXCOORD_1"] = add_accessor(add_view(uvs, TINYGLTF_TARGET_ARRAY_BUFFER),
                                                        0, uvs.size(), TINYGLTF_TYPE_VEC2);
    }
    primitive.indices = add_indices(batch);
    primitive.material = material_of(batch);
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    return primitive;
  }

  gltf::Node make_node(std::string_view name, const Pose& pose) {
    gltf::Node node;
    node.name = node_names_.take(to_utf8(name));
    if (pose.origin != Vec3{}) node.translation = numbers_of(pose.origin);
    if (const std::array<double, 4> turn = quaternion_of(pose); turn[3] != 1) {
      node.rotation.assign(turn.begin(), turn.end());
    }
    return node;
  }

  void add_entities_and_groups() {
    for (const LevelEntity& entity : level_.entities()) {
      gltf::Node node = make_node(name_of(entity.source), respace_.pose(entity.pose));
      node.extras = extras_of(entity.source);
      if (entity.model && !level_.models()[*entity.model].mesh.batches.empty()) {
        gltf::Mesh mesh;
        mesh.name = node.name;
        for (const MeshBatch& batch : level_.models()[*entity.model].mesh.batches) {
          mesh.primitives.push_back(make_primitive(batch));
        }
        node.mesh = append(file_.meshes, std::move(mesh));
      }
      file_.nodes.push_back(std::move(node));
    }
    for (const Group& group : level_.groups()) {
      file_.nodes.push_back(make_node(group.name.empty() ? "group" : group.name, {}));
      file_.nodes.back().extras = extras_of(group.source);
    }
    const std::size_t first_group = level_.entities().size();
    for (std::size_t i = 0; i < file_.nodes.size(); ++i) {
      const std::optional<std::size_t> parent =
          i < first_group ? level_.entities()[i].group : level_.groups()[i - first_group].parent;
      (parent ? file_.nodes[first_group + *parent].children : file_.scenes[0].nodes)
          .push_back(static_cast<int>(i));
    }
  }

  /// The hulls go in a child node, since the entity's own extras are its properties.
  void add_trigger_hulls(const Model& model) {
    gltf::Value::Array hulls;
    for (const Hull hull : model.collider.hulls()) {
      if (!has_any(hull.contents(), Contents::trigger)) continue;
      gltf::Value::Array numbers;
      for (const Vec3 point : hull.points()) {
        for (const double number : numbers_of(respace_.vector(point))) numbers.emplace_back(number);
      }
      hulls.emplace_back(std::move(numbers));
    }
    if (hulls.empty()) return;
    gltf::Node node = make_node(file_.nodes[model.entity].name + "_hulls", {});
    node.extras = gltf::Value(gltf::Value::Object{{"hulls", gltf::Value(std::move(hulls))}});
    const int child = append(file_.nodes, std::move(node));
    file_.nodes[model.entity].children.push_back(child);
  }

  /// A light is a child node of its entity, since an entity may have several lights and its own
  /// rotation follows other rules.
  void add_light(const Light& light) {
    const std::optional<PunctualLight> punctual = to_punctual(light, level_.space().scale);
    if (!punctual) return;
    const Pose parent = respace_.pose(level_.entities()[light.entity].pose);
    const Vec3 direction =
        light.kind == LightKind::point ? Vec3{} : respace_.vector(light.direction);
    const Vec3 offset =
        light.kind == LightKind::sun ? Vec3{} : parent.to_model(respace_.vector(light.position));
    gltf::Node node = make_node(file_.nodes[light.entity].name + "_light",
                                shining_along(offset, parent.direction_to_model(direction)));
    gltf::Light lamp;
    lamp.name = node.name;
    lamp.type = punctual->type;
    lamp.color = numbers_of(punctual->color);
    lamp.intensity = punctual->intensity;
    lamp.range = punctual->range;
    lamp.spot.innerConeAngle = punctual->inner_angle;
    lamp.spot.outerConeAngle = punctual->outer_angle;
    attach_light(node, append(file_.lights, std::move(lamp)));
    const int child = append(file_.nodes, std::move(node));
    file_.nodes[light.entity].children.push_back(child);
  }

  const Level& level_;
  const ExportOptions& options_;
  Respace respace_;
  gltf::Model file_;
  gltf::Buffer buffer_;
  UniqueNames node_names_;
  UniqueNames material_names_;
  std::size_t first_lightmap_ = 0; ///< Among the file's textures.
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> lit_materials_; ///< By texture and page.
};

} // namespace

Result<std::string> export_glb(const Level& level, const ExportOptions& options) {
  return GlbWriter(level, options).write();
}

} // namespace quakemap
