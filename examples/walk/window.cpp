#include "window.hpp"

#include "baker.hpp"
#include "camera.hpp"
#include "game.hpp"
#include "renderer.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace walk {

using namespace quakemap;

namespace {

/// Returns false when the user quits.
bool handle_events(Game& game, Camera& camera, Lightmaps& lightmaps) {
  constexpr double degrees_per_pixel = 0.12;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    const bool looking = SDL_GetRelativeMouseMode() == SDL_TRUE;
    if (event.type == SDL_QUIT || (key == SDLK_ESCAPE && !looking)) return false;
    if (key == SDLK_ESCAPE) SDL_SetRelativeMouseMode(SDL_FALSE);
    if (key == SDLK_r) game.respawn();
    if (key == SDLK_f) camera.toggle_freeze();
    if (key == SDLK_l) lightmaps.flip_switches();
    if (event.type == SDL_MOUSEBUTTONDOWN) SDL_SetRelativeMouseMode(SDL_TRUE);
    if (event.type == SDL_MOUSEMOTION && looking) {
      game.look(-event.motion.xrel * degrees_per_pixel, -event.motion.yrel * degrees_per_pixel);
    }
  }
  return true;
}

Controls read_controls() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  return {.forward = static_cast<double>(keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S]),
          .left = static_cast<double>(keys[SDL_SCANCODE_A] - keys[SDL_SCANCODE_D]),
          .jump = keys[SDL_SCANCODE_SPACE] != 0};
}

void bake_draft(const Assets& assets, const Loader& loader, Baker& baker, Lightmaps& lightmaps) {
  if (Baker::still_fits(lightmaps.light(), assets)) return;
  Baker::Outcome draft = baker.start(assets);
  loader.report(draft.diagnostics());
  lightmaps.show(draft ? *std::move(draft) : BakedLight{});
}

/// Returns what to tell the user. The bake's warnings were already reported with the draft.
std::string show_refined(Baker::Outcome light, Lightmaps& lightmaps) {
  if (!light) return "the light stays a draft: " + light.diagnostics().back().message;
  lightmaps.show(*std::move(light));
  return "the light is finished";
}

/// Returns what to tell the user.
std::string reload(Loader& loader, Game& game, Renderer& renderer, Baker& baker) {
  const std::optional<Assets> assets = loader.load();
  if (!assets) return "this save is broken, so the level stays as it was";
  const LevelChanges changes = compiled::compare_levels(game.level(), assets->level);
  renderer.upload(*assets, changes, loader);
  bake_draft(*assets, loader, baker, renderer.lightmaps());
  game.reload(assets->level, changes.models);
  const auto counts = [](const Changes& c) {
    return fmt::format("{} added, {} removed, {} changed", c.added.size(), c.removed.size(),
                       c.changed.size());
  };
  std::size_t uploaded = 0;
  std::size_t kept = 0;
  for (const Changes& chunks : changes.chunks) {
    uploaded += chunks.changed.size() + chunks.added.size();
    kept += chunks.kept.size();
  }
  return fmt::format("reloaded: entities {}; models {}; {} of {} chunks uploaded",
                     counts(changes.entities), counts(changes.models), uploaded, uploaded + kept);
}

void run(SDL_Window* window, Loader& loader, const Assets& assets, Game& game) {
  std::string latest;
  const auto tell = [&latest](const std::string& news) {
    latest = news;
    fmt::print("{}\n", news);
    static_cast<void>(std::fflush(stdout));
  };
  Camera camera(assets.level);
  Renderer renderer;
  renderer.upload(assets, {}, loader);
  Baker baker;
  bake_draft(assets, loader, baker, renderer.lightmaps());
  tell("click to look; W A S D to walk, Space to jump, L for the lights, F to freeze what is drawn "
       "and fly, R to restart, Esc to "
       "leave");

  for (Uint32 before = SDL_GetTicks(); handle_events(game, camera, renderer.lightmaps());
       SDL_Delay(1)) {
    if (loader.saved()) {
      tell(reload(loader, game, renderer, baker));
      camera.reload(game.level());
    }
    if (auto light = baker.refined()) tell(show_refined(*std::move(light), renderer.lightmaps()));
    const Uint32 now = SDL_GetTicks();
    const double seconds = std::min(now - before, Uint32{250}) / 1000.0;
    if (camera.frozen()) {
      camera.fly(game.player(), read_controls(), seconds);
    } else {
      game.advance(read_controls(), seconds);
    }
    before = now;
    renderer.lightmaps().animate(now / 1000.0);

    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    camera.look(game, static_cast<double>(width) / std::max(height, 1));
    const std::size_t drawn = renderer.draw(game, camera, width, height);
    const std::string title = fmt::format("walk: {}; {}", camera.summary(drawn), latest);
    if (title != SDL_GetWindowTitle(window)) SDL_SetWindowTitle(window, title.c_str());
    SDL_GL_SwapWindow(window);
  }
}

} // namespace

bool play(Loader& loader, const Assets& assets, Game& game) {
  SDL_SetMainReady();
  SDL_Window* window = nullptr;
  SDL_GLContext context = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) == 0) {
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    window = SDL_CreateWindow("walk", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                              SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  }
  // Without a display SDL falls back to a window that nobody can see or close.
  const bool unseen =
      window != nullptr && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
  if (unseen) SDL_SetError("there is no display");
  if (window != nullptr && !unseen) context = SDL_GL_CreateContext(window);
  if (context != nullptr) {
    SDL_GL_SetSwapInterval(1);
    run(window, loader, assets, game);
    SDL_GL_DeleteContext(context);
  } else {
    fmt::print(stderr, "walk: cannot open a window: {}; --simulate needs none\n", SDL_GetError());
  }
  SDL_Quit();
  return context != nullptr;
}

} // namespace walk
