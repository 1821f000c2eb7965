#pragma once

// All that dump_map asks of the operating system beyond standard C++.

#include <cstdio>

namespace dump_map {

bool errors_go_to_a_terminal();

/// Also honours NO_COLOR and TERM=dumb.
bool errors_take_color();

/// Standard input, with no translation of line ends.
std::FILE* binary_input();

} // namespace dump_map
