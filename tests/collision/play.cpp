// A seeded player in whole levels whose doors and lifts never rest, judged by plain references.

#include "collision/plain_distance.hpp"
#include "collision/scenes.hpp"
#include "collision/separating_axes.hpp"
#include "support/test.hpp"

#include <map>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// A model that goes to and fro, and turns back when it is blocked.
struct Shuttle {
  std::size_t model;
  Pose home;
  Vec3 way;
  double degrees;
  double rate; ///< Shares of the whole way in a second.
  double share = 0;

  [[nodiscard]] Pose pose_at(double at) const {
    return turned_pose(home.origin + way * at, {0, 0, 1}, degrees * at);
  }
};

std::vector<Shuttle> shuttles_of(const Level& level, Dice& dice) {
  std::vector<Shuttle> shuttles;
  for (const LevelEntity& entity : level.entities()) {
    const std::string_view name = entity.source.classname();
    const bool lifts = name == "func_plat";
    if (!entity.model || !(lifts || name == "func_train" || name.starts_with("func_door")))
      continue;
    const Vec3 size = level.models()[*entity.model].bounds.size();
    const Vec3 along = lifts ? Vec3{0, 0, -1} : entity.direction;
    const double travel =
        std::max(std::fabs(dot(size, along)) - 8, entity.source.number("height").value_or(32));
    // Quake's doors only slide, so some are made to turn.
    const bool turns = !lifts && dice.below(4) == 0;
    shuttles.push_back({*entity.model, entity.pose, along * (turns ? 16 : travel),
                        turns ? 90.0 : 0.0, dice.between(50, 400) / std::max(travel, 64.0)});
  }
  return shuttles;
}

/// Looks at every hull near the player, with none of the library's queries.
class Referee {
public:
  Referee(std::span<const PosedCollider> world, const Shape& shape)
      : world_(world), shape_(shape) {}

  /// Whether the player is more than 0.001 deep in a solid.
  bool holds_player(Vec3 position) {
    const Bounds& box = shape_.bounds();
    bool inside = false;
    if (length(position - center_) > 64) look_around(position);
    for (const Nearby& near : nearby_) {
      const PosedCollider& model = world_[near.model];
      const Hull hull = model.collider->hulls()[near.hull];
      if (distance(hull.bounds(), model.pose.to_model(position + box.center())) > 37) continue;
      const Plain& plain = plain_of(near);
      inside |= shape_.capsule() ? plain.solid.gap_to(*shape_.capsule(), position) < -0.001
                                 : plain.hull
                                       .first_overlap(position + box.center(),
                                                      box.size() / 2 - Vec3{1, 1, 1} * 0.001, {})
                                       .has_value();
    }
    return inside;
  }

  /// Whether a line of under 100 units that ends where the player was last judged meets a solid.
  bool cuts_a_wall(Vec3 from, Vec3 to) {
    return std::ranges::any_of(nearby_, [&](const Nearby& near) {
      const Bounds bounds = world_[0].collider->hulls()[near.model == 0 ? near.hull : 0].bounds();
      return near.model == 0 && distance(bounds, to) <= length(to - from) &&
             plain_of(near).solid.meets(from, to);
    });
  }

private:
  using Key = std::pair<std::size_t, std::size_t>;

  struct Nearby {
    std::size_t model;
    std::size_t hull;
  };

  struct Plain {
    Pose pose;
    PlainHull hull;
    PlainSolid solid;
  };

  static double distance(const Bounds& box, Vec3 point) {
    Vec3 outside;
    for (std::size_t i = 0; i < 3; ++i)
      outside[i] = std::max({box.min[i] - point[i], point[i] - box.max[i], 0.0});
    return length(outside);
  }

  const Plain& plain_of(const Nearby& near) {
    const auto& [collider, pose] = world_[near.model];
    std::optional<Plain>& plain = plains_[{near.model, near.hull}];
    const Hull hull = collider->hulls()[near.hull];
    if (!plain || plain->pose != pose) plain = Plain{pose, {hull, pose}, {hull, pose}};
    return *plain;
  }

  void look_around(Vec3 position) {
    center_ = position;
    nearby_.clear();
    for (std::size_t model = 0; model < world_.size(); ++model) {
      const auto& [collider, pose] = world_[model];
      // A door comes from no further than twice its own size, and a lift from its height.
      const double reach = 170 + (model == 0 ? 0 : 2 * length(collider->bounds().size()) + 600);
      const Vec3 point = pose.to_model(position);
      for (const Hull hull : collider->hulls()) {
        if (has_any(hull.contents(), Contents::blocks_player) &&
            distance(hull.bounds(), point) < reach) {
          nearby_.push_back({model, hull.index()});
        }
      }
    }
  }

  std::span<const PosedCollider> world_;
  Shape shape_;
  Vec3 center_{1e9, 0, 0};
  std::vector<Nearby> nearby_;
  std::map<Key, std::optional<Plain>> plains_;
};

struct Tally {
  int grounded = 0;
  int riding = 0;
  int shoved = 0;
  int crushes = 0;
  double distance = 0;
};

class Playthrough {
public:
  Playthrough(const std::filesystem::path& path, const Shape& shape)
      : level_(must(compiled::build_level(must(compiled::load(path)), {.meshes = false}))),
        world_(level_.colliders()), shuttles_(shuttles_of(level_, dice_)), body_{shape},
        referee_(world_, shape) {
    for (const LevelEntity& entity : level_.entities()) {
      const std::string_view name = entity.source.classname();
      if (name.starts_with("info_player_") || name.starts_with("item_") ||
          name.starts_with("monster_")) {
        starts_.push_back(entity.pose.origin + Vec3{0, 0, 25});
      }
    }
  }

  void play(int frames, Tally& tally) {
    for (frame_ = 0; frame_ < frames; ++frame_) {
      if (frame_ % 500 == 0) respawn();
      const double seconds = dice_.between(0.004, 0.04);
      move_models(seconds, tally);
      move_player(seconds, tally);
    }
  }

private:
  /// Half the time it goes on to the nearest door or lift that it can see.
  void respawn() {
    do {
      body_.position = starts_[dice_.below(starts_.size())];
    } while (compiled::trace_shape(world_, body_.shape, body_.position, body_.position).hit);
    last_ = {};
    goal_.reset();
    double nearest = dice_.below(2) == 0 ? 1e9 : 0;
    for (const Shuttle& shuttle : shuttles_) {
      const double distance = length(shuttle.home.origin - body_.position);
      if (distance > nearest) continue;
      nearest = distance;
      goal_ = shuttle.home.origin;
    }
  }

  void move_models(double seconds, Tally& tally) {
    const Vec3 before = body_.position;
    for (Shuttle& shuttle : shuttles_) {
      const double share = std::clamp(shuttle.share + shuttle.rate * seconds, 0.0, 1.0);
      const Move move = compiled::move_model(world_, shuttle.model, shuttle.pose_at(share), body_);
      if (move.moved) shuttle.share = share;
      if (!move.moved || share == 0 || share == 1) shuttle.rate = -shuttle.rate;
      tally.crushes += move.blocker.has_value();
    }
    tally.shoved += body_.position != before;
    judge(before, "a model");
  }

  void move_player(double seconds, Tally& tally) {
    const Vec3 before = body_.position;
    if (dice_.below(30) == 0 || frame_ % 500 == 0) {
      const Vec3 heading = goal_ && dice_.below(3) != 0 ? *goal_ - before : dice_.direction();
      pace_ = normalized(Vec3{heading.x, heading.y, 0}) * (dice_.below(8) == 0 ? 0 : 320);
    }
    const bool dashes = frame_ % 500 == 499;
    const Vec3 pace = pace_ * (dashes ? 60 : 1);
    const double rise =
        last_.ground && dice_.below(30) == 0 ? 270 : last_.velocity.z - 800 * seconds;
    const bool stood =
        compiled::slide_shape(world_, body_.shape, before, {}, 0).ground && rise <= 0;
    last_ = compiled::slide_shape(world_, body_.shape, before, pace + Vec3{0, 0, rise}, seconds);
    body_.position = last_.position;
    judge(dashes ? last_.position : before, "a slide");

    // In the air it rises no faster than it did. The ground gives a step, and a slope of 46
    // degrees.
    const double gain = last_.position.z - before.z;
    const double climb = 18.02 + length(pace) * seconds * 1.03;
    const bool flew = last_.velocity.z > std::max(rise, 0.0) + 1e-6;
    const double excess = gain - std::max(rise, 0.0) * seconds;
    const auto brushed_a_ramp = [&] {
      const Vec3 end = before + (pace + Vec3{0, 0, rise}) * seconds;
      const std::optional<Hit> hit = compiled::trace_shape(world_, body_.shape, before, end).hit;
      return dashes || (hit && hit->normal.z >= 0.7 && hit->normal.z < 1);
    };
    const bool leapt =
        excess > climb || (excess > 0.02 && !stood && !last_.ground && !brushed_a_ramp());
    if (last_.stuck || flew || leapt) {
      CAPTURE(frame_, before, pace, rise, seconds, last_.position, last_.velocity, last_.stuck,
              flew, leapt);
      FAIL("the player is stuck or has gained height");
    }
    tally.grounded += last_.ground.has_value();
    tally.riding += last_.ground && last_.ground->model != 0;
    tally.distance += length(last_.position - before);
  }

  /// The levels are sealed, so whoever has passed through an outer wall soon falls out of them.
  void judge(Vec3 before, const char* cause) {
    const Vec3 now = body_.position;
    Bounds reached = world_[0].collider->bounds();
    reached.add(now);
    const bool inside = referee_.holds_player(now);
    const bool outside = reached != world_[0].collider->bounds();
    const bool through = referee_.cuts_a_wall(before, now);
    if (!inside && !outside && !through) return;
    CAPTURE(frame_, cause, before, now, inside, outside, through);
    FAIL("the player is in a solid or has passed through one");
  }

  Dice dice_{12};
  Level level_;
  std::vector<PosedCollider> world_;
  std::vector<Shuttle> shuttles_;
  Body body_;
  Referee referee_;
  std::vector<Vec3> starts_;
  std::optional<Vec3> goal_;
  Vec3 pace_;
  Slide last_;
  int frame_ = 0;
};

void play_five_maps(int frames_each) {
  const Shape shape = GENERATE(Shape(player), Shape(round_player));
  Tally tally;
  for (const char* name : {e1m1, "corpus/quake/id__e1m3.map", "corpus/quake/id__e2m1.map",
                           "corpus/quake/librequake__e2m2.map", e2m4}) {
    CAPTURE(name, shape.capsule().has_value());
    Playthrough(reference_file(name), shape).play(frames_each, tally);
  }
  std::printf("%s: %d frames, %d on ground, %d on a model, %d carried or pushed, %d crushes\n",
              shape.capsule() ? "capsule" : "box", 5 * frames_each, tally.grounded, tally.riding,
              tally.shoved, tally.crushes);
  CHECK(tally.distance > 5 * frames_each * 3);
  CHECK(tally.shoved > frames_each / 50);
  CHECK(tally.crushes > 0);
}

} // namespace

TEST_CASE("a player runs among the moving doors and lifts of real levels", "[slow]") {
  NEEDS_REFERENCE_FILES();
  play_five_maps(5000);
}

// This takes a minute, so it runs only by name: collision_tests [million]
TEST_CASE("a player runs a million frames among moving doors and lifts", "[.][million]") {
  NEEDS_REFERENCE_FILES();
  play_five_maps(200000);
}
