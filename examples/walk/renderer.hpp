#pragma once

#include "camera.hpp"
#include "game.hpp"
#include "lightmaps.hpp"
#include "loader.hpp"

#include <map>
#include <string>
#include <vector>

namespace walk {

/// Draws with OpenGL 2.1. What it uploads lives as long as the context, which must be current.
class Renderer {
public:
  Renderer();

  /// Uploads the chunks of the level that `changes` does not keep, and frees those that are gone.
  void upload(const Assets& assets, const quakemap::LevelChanges& changes, const Loader& loader);
  /// Returns the number of triangles drawn.
  std::size_t draw(const Game& game, const Camera& camera, int width, int height) const;
  Lightmaps& lightmaps() { return lightmaps_; }

private:
  struct Batch {
    unsigned vertices = 0;
    unsigned indices = 0;
    unsigned lightmap_uvs = 0; ///< 0 if it has none.
    unsigned lightmap_page = 0;
    std::uint32_t count = 0;
    unsigned texture = 0;
    bool sky = false;
    bool blended = false;
    bool two_sided = false;
  };

  /// One model's batches, in the order of its mesh's.
  struct Uploaded {
    std::vector<quakemap::MeshChunk> chunks;
    std::vector<Batch> batches;

    std::span<Batch> of_chunk(std::size_t chunk) {
      return std::span(batches).subspan(chunks[chunk].first_batch, chunks[chunk].batch_count);
    }
  };

  void upload_textures(const Assets& assets, const Loader& loader);
  [[nodiscard]] Batch upload_batch(const quakemap::MeshBatch& mesh,
                                   const quakemap::LevelTexture& texture) const;
  void bind_lightmap(const Batch& batch) const;
  void bind_batch(const Batch& batch) const;
  [[nodiscard]] std::size_t draw_batches(const Game& game, const quakemap::View& view,
                                         bool blended) const;
  void draw_trail(const quakemap::Leak& leak) const;
  [[nodiscard]] int uniform(const char* name) const;

  unsigned program_;
  std::map<std::string, unsigned, std::less<>> textures_;
  std::vector<Uploaded> models_;
  Lightmaps lightmaps_;
};

} // namespace walk
