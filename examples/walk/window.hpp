#pragma once

#include "game.hpp"
#include "loader.hpp"

namespace walk {

/// Plays in a window until the user closes it. Returns false if there can be no window.
bool play(Loader& loader, const Assets& assets, Game& game);

} // namespace walk
