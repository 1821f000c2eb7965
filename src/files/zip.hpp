#pragma once

#include <quakemap/files/detail/extent.hpp>
#include <quakemap/files/files.hpp>

#include <vector>

namespace quakemap::detail {

/// Lists the files in a ZIP, in the order of its directory. `zip` must come from Extent::held().
Result<std::vector<ListedFile>> list_zip(const Extent& zip, const FileOptions& options);

} // namespace quakemap::detail
