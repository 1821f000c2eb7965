#pragma once

#include <quakemap/core/texture_header.hpp>
#include <quakemap/texture/image.hpp>

namespace quakemap::detail {

/// The size of a PNG, TGA, JPEG or BMP, from the start of its file.
Result<TextureHeader> image_header(std::string_view bytes, const ImageOptions& options);

/// Whether, by the start of its file, some pixel could be less than opaque.
bool may_have_alpha(std::string_view bytes);

} // namespace quakemap::detail
