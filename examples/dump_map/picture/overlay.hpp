#pragma once

#include "camera.hpp"
#include "scene.hpp"

#include <quakemap/texture/image.hpp>

namespace dump_map {

/// Draws the scene's trail and marks over a finished picture. No wall hides them.
void draw_overlay(const Scene& scene, const Camera& camera, quakemap::Image& image);

} // namespace dump_map
