#include "renderer.hpp"

#include <SDL.h>
#include <SDL_opengl.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

// Looks up a function newer than OpenGL 1.1 at run time, since not every system can link to it.
#define GL(name)                                                                                   \
  [] {                                                                                             \
    static const auto function =                                                                   \
        reinterpret_cast<decltype(&(name))>(SDL_GL_GetProcAddress(#name));                         \
    return function;                                                                               \
  }()

namespace walk {

using namespace quakemap;

namespace {

constexpr const char* vertex_shader = R"(#version 120
uniform vec3 pose[4];
varying vec3 position, normal;
void main() {
  mat3 turn = mat3(pose[1], pose[2], pose[3]);
  position = pose[0] + turn * gl_Vertex.xyz;
  normal = turn * gl_Normal;
  gl_TexCoord[0] = gl_MultiTexCoord0;
  gl_TexCoord[1] = gl_MultiTexCoord1;
  gl_Position = gl_ModelViewProjectionMatrix * vec4(position, 1);
})";

// A lightmap's 128 shows a texture's own colour. Without one, each direction has its own shade.
constexpr const char* fragment_shader = R"(#version 120
uniform sampler2D image, lightmap;
uniform int sky, blended, baked;
varying vec3 position, normal;
void main() {
  vec3 view = normalize(position - gl_ModelViewMatrixInverse[3].xyz);
  vec4 texel = texture2D(image, sky != 0 ? 0.5 * view.xy / (abs(view.z) + 0.4) : gl_TexCoord[0].xy);
  if (texel.a < 0.5) discard;
  vec3 light = baked != 0 ? texture2D(lightmap, gl_TexCoord[1].xy).rgb * (255.0 / 128.0)
                          : vec3(1.0 + dot(normalize(normal), vec3(0.2, -0.08, 0.35)));
  gl_FragColor = vec4(texel.rgb * (sky != 0 ? vec3(1) : light), blended != 0 ? 0.7 : 1);
})";

template <class T> GLuint make_buffer(GLenum target, const std::vector<T>& items) {
  GLuint buffer = 0;
  GL(glGenBuffers)(1, &buffer);
  GL(glBindBuffer)(target, buffer);
  const auto size = static_cast<GLsizeiptr>(items.size() * sizeof(T));
  GL(glBufferData)(target, size, items.data(), GL_STATIC_DRAW);
  return buffer;
}

void set_vectors(GLint uniform, const std::vector<Vec3>& vectors) {
  std::vector<float> numbers;
  for (const Vec3 vector : vectors) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      numbers.push_back(static_cast<float>(vector[axis]));
  }
  GL(glUniform3fv)(uniform, static_cast<GLsizei>(vectors.size()), numbers.data());
}

const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr): as OpenGL asks.
}

void set_camera(const Player& player, Vec3 eye, double aspect) {
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  constexpr double near_plane = 4;
  constexpr double top = near_plane * Camera::slope;
  glFrustum(-top * aspect, top * aspect, -top, top, near_plane, 65536);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glRotated(-90 - player.pitch, 1, 0, 0);
  glRotated(90 - player.yaw, 0, 0, 1);
  glTranslated(-eye.x, -eye.y, -eye.z);
}

} // namespace

Renderer::Renderer() : program_(GL(glCreateProgram)()) {
  for (const auto& [kind, text] : {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex_shader},
                                   {GL_FRAGMENT_SHADER, fragment_shader}}) {
    const GLuint shader = GL(glCreateShader)(kind);
    GL(glShaderSource)(shader, 1, &text, nullptr);
    GL(glCompileShader)(shader);
    GL(glAttachShader)(program_, shader);
  }
  GL(glLinkProgram)(program_);
  GL(glUseProgram)(program_);
  glEnable(GL_DEPTH_TEST);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_NORMAL_ARRAY);
  glEnableClientState(GL_TEXTURE_COORD_ARRAY);
  GL(glUniform1i)(uniform("lightmap"), 1);
}

void Renderer::upload(const Assets& assets, const LevelChanges& changes, const Loader& loader) {
  upload_textures(assets, loader);
  const Level& level = assets.level;
  std::vector<Uploaded> models;
  for (const Model& model : level.models()) {
    models.push_back({model.mesh.chunks, std::vector<Batch>(model.mesh.batches.size())});
  }
  for (const std::vector<Match>* pairs : {&changes.models.kept, &changes.models.changed}) {
    for (const auto [before, after] : *pairs) {
      for (const Match chunk : changes.chunks[after].kept) {
        std::ranges::swap_ranges(models_[before].of_chunk(chunk.before),
                                 models[after].of_chunk(chunk.after));
      }
    }
  }
  for (const Uploaded& stale : models_) {
    for (const Batch& batch : stale.batches) {
      GL(glDeleteBuffers)(3, std::array{batch.vertices, batch.indices, batch.lightmap_uvs}.data());
    }
  }
  for (std::size_t model = 0; model < models.size(); ++model) {
    for (std::size_t i = 0; i < models[model].batches.size(); ++i) {
      const MeshBatch& mesh = level.models()[model].mesh.batches[i];
      Batch& batch = models[model].batches[i];
      if (batch.count == 0) batch = upload_batch(mesh, level.textures()[mesh.texture]);
    }
  }
  models_ = std::move(models);
}

/// A name keeps its OpenGL texture, so that kept batches show the latest image too.
void Renderer::upload_textures(const Assets& assets, const Loader& loader) {
  for (const LevelTexture& texture : assets.level.textures()) {
    const Result<Image> image = assets.textures.image(texture.name);
    const auto [entry, is_new] = textures_.try_emplace(std::string(texture.name));
    if (is_new) {
      loader.report(image.diagnostics());
      glGenTextures(1, &entry->second);
    }
    glBindTexture(GL_TEXTURE_2D, entry->second);
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.sky ? GL_LINEAR : GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, static_cast<GLsizei>(image->width),
                 static_cast<GLsizei>(image->height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image->rgba.data());
  }
}

Renderer::Batch Renderer::upload_batch(const MeshBatch& mesh, const LevelTexture& texture) const {
  return {.vertices = make_buffer(GL_ARRAY_BUFFER, mesh.vertices),
          .indices = make_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices),
          .lightmap_uvs =
              mesh.lightmap_uvs.empty() ? 0 : make_buffer(GL_ARRAY_BUFFER, mesh.lightmap_uvs),
          .lightmap_page = mesh.lightmap_page,
          .count = static_cast<std::uint32_t>(mesh.indices.size()),
          .texture = textures_.find(texture.name)->second,
          .sky = texture.sky,
          .blended = texture.liquid || texture.transparency == Transparency::translucent,
          .two_sided = texture.two_sided};
}

std::size_t Renderer::draw(const Game& game, const Camera& camera, int width, int height) const {
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  set_camera(game.player(), camera.eye(), static_cast<double>(width) / std::max(height, 1));

  std::size_t indices = draw_batches(game, camera.view(), false);
  glEnable(GL_BLEND);
  glDepthMask(GL_FALSE);
  indices += draw_batches(game, camera.view(), true);
  if (const Leak* leak = game.level().cells().leak()) draw_trail(*leak);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  return indices / 3;
}

/// Draws the leak's trail, faintly where a wall hides it, so that it can be found from anywhere.
void Renderer::draw_trail(const Leak& leak) const {
  GL(glUseProgram)(0);
  glLineWidth(3);
  for (const bool hidden : {true, false}) {
    (hidden ? glDisable : glEnable)(GL_DEPTH_TEST);
    glColor4f(1, 0, 0, hidden ? 0.4F : 1);
    glBegin(GL_LINE_STRIP);
    for (const Vec3 point : leak.trail) glVertex3d(point.x, point.y, point.z);
    glEnd();
  }
  GL(glUseProgram)(program_);
}

void Renderer::bind_lightmap(const Batch& batch) const {
  const unsigned texture = batch.lightmap_uvs != 0 ? lightmaps_.texture(batch.lightmap_page) : 0;
  GL(glUniform1i)(uniform("baked"), GLint{texture != 0});
  GL(glActiveTexture)(GL_TEXTURE1);
  GL(glClientActiveTexture)(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, texture);
  (texture != 0 ? glEnableClientState : glDisableClientState)(GL_TEXTURE_COORD_ARRAY);
  GL(glBindBuffer)(GL_ARRAY_BUFFER, batch.lightmap_uvs);
  glTexCoordPointer(2, GL_FLOAT, 0, nullptr);
  GL(glActiveTexture)(GL_TEXTURE0);
  GL(glClientActiveTexture)(GL_TEXTURE0);
}

void Renderer::bind_batch(const Batch& batch) const {
  (batch.blended || batch.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
  GL(glUniform1i)(uniform("sky"), GLint{batch.sky});
  bind_lightmap(batch);
  glBindTexture(GL_TEXTURE_2D, batch.texture);
  GL(glBindBuffer)(GL_ARRAY_BUFFER, batch.vertices);
  GL(glBindBuffer)(GL_ELEMENT_ARRAY_BUFFER, batch.indices);
  constexpr GLsizei stride = sizeof(MeshVertex);
  glVertexPointer(3, GL_FLOAT, stride, buffer_offset(offsetof(MeshVertex, position)));
  glNormalPointer(GL_FLOAT, stride, buffer_offset(offsetof(MeshVertex, normal)));
  glTexCoordPointer(2, GL_FLOAT, stride, buffer_offset(offsetof(MeshVertex, uv)));
}

/// Returns the number of indices drawn.
std::size_t Renderer::draw_batches(const Game& game, const View& view, bool blended) const {
  GL(glUniform1i)(uniform("blended"), GLint{blended});
  std::size_t drawn = 0;
  const Batch* bound = nullptr;
  const auto draw = [&](const Batch& batch, std::size_t first, std::uint32_t count) {
    if (batch.blended != blended) return;
    if (std::exchange(bound, &batch) != &batch) bind_batch(batch);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                   buffer_offset(first * sizeof(std::uint32_t)));
    drawn += count;
  };
  for (std::size_t i = 0; i < models_.size(); ++i) {
    const Model& model = game.level().models()[i];
    const auto& [collider, pose] = game.world()[i];
    if (collider == nullptr) continue;
    set_vectors(uniform("pose"), {pose.origin, pose.x_axis, pose.y_axis, pose.z_axis});
    if (game.level().entities()[model.entity].source.classname() == "worldspawn") {
      for (const DrawRange& range : view.ranges()) {
        draw(models_[i].batches[range.batch], range.first_index, range.index_count);
      }
    } else if (view.may_see(model.bounds, pose)) {
      for (const Batch& batch : models_[i].batches) draw(batch, 0, batch.count);
    }
  }
  return drawn;
}

int Renderer::uniform(const char* name) const { return GL(glGetUniformLocation)(program_, name); }

} // namespace walk
