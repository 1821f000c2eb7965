#pragma once

#include <quakemap/files/detail/extent.hpp>
#include <quakemap/files/files.hpp>

#include <vector>

namespace quakemap::detail {

/// The files in a ZIP whose extent is held, in the order of its directory.
Result<std::vector<ListedFile>> list_zip(const Extent& zip, const FileOptions& options);

} // namespace quakemap::detail
