#pragma once

// All that dump_map asks of the operating system beyond standard C++.

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dump_map {

/// The arguments, the program's name included. On Windows they are converted to UTF-8, and the
/// output streams are told not to translate line ends.
std::vector<std::string> start_up(int argc, char** argv);

bool errors_go_to_a_terminal();

/// Whether to colour standard error. Honours NO_COLOR and TERM=dumb.
bool errors_take_color();

/// Standard input, with no translation of line ends.
std::FILE* binary_input();

/// A regular file's bytes, mapped into memory until the process ends, which spares copying them.
/// Returns nullopt if the system cannot do that. Should the file shrink meanwhile, the process ends
/// with a message and exit code 2.
std::optional<std::string_view> map_into_memory(const std::string& path);

} // namespace dump_map
