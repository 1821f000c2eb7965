#include "renderer.hpp"

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

// A function later than OpenGL 1.1, which not every system links directly.
#define GL(name)                                                                                   \
  [] {                                                                                             \
    static const auto function =                                                                   \
        reinterpret_cast<decltype(&(name))>(SDL_GL_GetProcAddress(#name));                         \
    return function;                                                                               \
  }()

namespace walk {

using namespace quakemap;

namespace {

constexpr std::size_t most_lamps = 32;

constexpr const char* vertex_shader = R"(#version 120
uniform vec3 pose[4];
varying vec3 position, normal;
void main() {
  mat3 turn = mat3(pose[1], pose[2], pose[3]);
  position = pose[0] + turn * gl_Vertex.xyz;
  normal = turn * gl_Normal;
  gl_TexCoord[0] = gl_MultiTexCoord0;
  gl_Position = gl_ModelViewProjectionMatrix * vec4(position, 1);
})";

// A lamp is: position, colour, direction, and then its range, fade and cone.
constexpr const char* fragment_shader = R"(#version 120
uniform sampler2D image;
uniform vec3 lamps[4 * 32], daylight[6];
uniform int lamp_count, sky, blended;
varying vec3 position, normal;
void main() {
  vec3 view = normalize(position - gl_ModelViewMatrixInverse[3].xyz);
  vec4 texel = texture2D(image, sky != 0 ? 0.5 * view.xy / (abs(view.z) + 0.4) : gl_TexCoord[0].xy);
  if (texel.a < 0.5) discard;
  vec3 n = normalize(normal), light = vec3(0);
  for (int i = 0; i < 3; ++i) light += n[i] * n[i] * (n[i] > 0 ? daylight[i] : daylight[i + 3]);
  for (int i = 0; i < 4 * lamp_count; i += 4) {
    vec3 ray = position - lamps[i], along = normalize(ray), shape = lamps[i + 3];
    float facing = -dot(along, n), rest = 1 - length(ray) / shape.x;
    if (facing > 0 && rest > 0 && dot(along, lamps[i + 2]) >= shape.z) {
      light += lamps[i + 1] * pow(rest, shape.y) * (0.5 + 0.5 * facing);
    }
  }
  // Nothing casts a shadow, so many lamps add up; this rounds their sum off.
  light = 0.35 + 1.65 * (1 - exp(-0.6 * max(light, 0)));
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

void set_camera(const Player& player, double aspect) {
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-3 * aspect, 3 * aspect, -3, 3, 4, 65536);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  glRotated(-90 - player.pitch, 1, 0, 0);
  glRotated(90 - player.yaw, 0, 0, 1);
  glTranslated(-player.eye().x, -player.eye().y, -player.eye().z);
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
}

void Renderer::upload(const Assets& assets, std::span<const Match> kept, const Loader& loader) {
  upload_textures(assets, loader);
  const Level& level = assets.level;
  std::vector<std::vector<Batch>> models(level.models().size());
  for (const Match match : kept) models[match.after].swap(models_[match.before]);
  for (const std::vector<Batch>& stale : models_) {
    for (const Batch& batch : stale) {
      GL(glDeleteBuffers)(2, std::array{batch.vertices, batch.indices}.data());
    }
  }
  for (std::size_t i = 0; i < models.size(); ++i) {
    if (!models[i].empty()) continue;
    for (const MeshBatch& mesh : level.models()[i].mesh.batches) {
      models[i].push_back(upload_batch(mesh, level.textures()[mesh.texture]));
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
          .count = static_cast<int>(mesh.indices.size()),
          .texture = textures_.find(texture.name)->second,
          .sky = texture.sky,
          .blended = texture.liquid || texture.transparency == Transparency::translucent,
          .two_sided = texture.two_sided};
}

void Renderer::draw(const Game& game, int width, int height) const {
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  set_camera(game.player(), static_cast<double>(width) / std::max(height, 1));
  set_lights(game);

  draw_batches(game, false);
  glEnable(GL_BLEND);
  glDepthMask(GL_FALSE);
  draw_batches(game, true);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
}

/// Lights without a place are summed for six directions. Of the rest, the nearest are used.
void Renderer::set_lights(const Game& game) const {
  const std::array<Vec3, 6> sides{
      {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};
  std::vector<Vec3> daylight(sides.size());
  std::vector<Light> lamps;
  for (const Light& light : game.level().lights()) {
    if (light.kind == LightKind::point || light.kind == LightKind::spot) {
      if (light.range > 0) lamps.push_back(light);
      continue;
    }
    for (std::size_t i = 0; i < sides.size(); ++i) daylight[i] += illumination(light, {}, sides[i]);
  }
  const Vec3 eye = game.player().eye();
  std::sort(lamps.begin(), lamps.end(), [eye](const Light& a, const Light& b) {
    return length(a.position - eye) < length(b.position - eye);
  });
  lamps.resize(std::min(lamps.size(), most_lamps));

  std::vector<Vec3> packed;
  for (const Light& lamp : lamps) {
    const double fade = lamp.falloff == Falloff::linear ? 1 : 4;
    const double cone =
        lamp.kind == LightKind::spot ? std::cos(lamp.outer_angle * std::numbers::pi / 180) : -2;
    packed.insert(packed.end(), {lamp.position, lamp.color * lamp.brightness, lamp.direction,
                                 Vec3{lamp.range, fade, cone}});
  }
  set_vectors(uniform("daylight"), daylight);
  set_vectors(uniform("lamps"), packed);
  GL(glUniform1i)(uniform("lamp_count"), static_cast<GLint>(lamps.size()));
}

void Renderer::draw_batches(const Game& game, bool blended) const {
  GL(glUniform1i)(uniform("blended"), GLint{blended});
  for (std::size_t i = 0; i < models_.size(); ++i) {
    const Pose& pose = game.world()[i].pose;
    set_vectors(uniform("pose"), {pose.origin, pose.x_axis, pose.y_axis, pose.z_axis});
    for (const Batch& batch : models_[i]) {
      if (batch.blended != blended) continue;
      (blended || batch.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
      GL(glUniform1i)(uniform("sky"), GLint{batch.sky});
      glBindTexture(GL_TEXTURE_2D, batch.texture);
      GL(glBindBuffer)(GL_ARRAY_BUFFER, batch.vertices);
      GL(glBindBuffer)(GL_ELEMENT_ARRAY_BUFFER, batch.indices);
      constexpr GLsizei stride = sizeof(MeshVertex);
      glVertexPointer(3, GL_FLOAT, stride, buffer_offset(offsetof(MeshVertex, position)));
      glNormalPointer(GL_FLOAT, stride, buffer_offset(offsetof(MeshVertex, normal)));
      glTexCoordPointer(2, GL_FLOAT, stride, buffer_offset(offsetof(MeshVertex, uv)));
      glDrawElements(GL_TRIANGLES, batch.count, GL_UNSIGNED_INT, nullptr);
    }
  }
}

int Renderer::uniform(const char* name) const { return GL(glGetUniformLocation)(program_, name); }

} // namespace walk
