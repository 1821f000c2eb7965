#pragma once

#include <quakemap/core/texture_header.hpp>
#include <quakemap/texture/image.hpp>

namespace quakemap::detail {

/// The size of a PNG, TGA or JPEG, from its header.
Result<TextureHeader> image_header(std::string_view bytes, const ImageOptions& options);

} // namespace quakemap::detail
