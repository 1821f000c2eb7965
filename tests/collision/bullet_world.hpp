#pragma once

// A collider's hulls, handed to Bullet as they are.

#include "collision/scenes.hpp"

#include <btBulletCollisionCommon.h>

#include <deque>
#include <optional>

namespace quakemap::test {

class BulletWorld {
public:
  BulletWorld(const ColliderSet& world, const Bounds& box)
      : box_(to_bullet(box.size() / 2)), center_(box.center()) {
    box_.setMargin(0);
    for (const PosedCollider& model : world.models()) {
      for (const Hull hull : model.collider->hulls()) {
        if (has_any(hull.contents(), Contents::solid)) add(hull, model.pose);
      }
    }
    broadphase_.optimize();
  }

  /// The fraction of the way at which something is hit.
  [[nodiscard]] std::optional<double> ray(Way way) const {
    btCollisionWorld::ClosestRayResultCallback result(to_bullet(way.start), to_bullet(way.end));
    world_.rayTest(result.m_rayFromWorld, result.m_rayToWorld, result);
    if (!result.hasHit()) return std::nullopt;
    return result.m_closestHitFraction;
  }

  /// rayTest() is the quick way, and is off by more than 0.1 unit for one ray in thirty.
  [[nodiscard]] std::optional<double> accurate_ray(Way way) const {
    return cast(btSphereShape(0), way);
  }

  [[nodiscard]] std::optional<double> sweep(Way way) const {
    return cast(box_, {way.start + center_, way.end + center_});
  }

  /// `capsule` must stand along Z.
  [[nodiscard]] std::optional<double> sweep(const Capsule& capsule, Way way) const {
    const btCapsuleShapeZ shape(static_cast<btScalar>(capsule.radius),
                                static_cast<btScalar>(capsule.top.z - capsule.bottom.z));
    const Vec3 center = (capsule.bottom + capsule.top) / 2;
    return cast(shape, {way.start + center, way.end + center});
  }

private:
  [[nodiscard]] std::optional<double> cast(const btConvexShape& shape, Way way) const {
    const btTransform from(btMatrix3x3::getIdentity(), to_bullet(way.start));
    const btTransform to(btMatrix3x3::getIdentity(), to_bullet(way.end));
    btCollisionWorld::ClosestConvexResultCallback result(from.getOrigin(), to.getOrigin());
    world_.convexSweepTest(&shape, from, to, result);
    if (!result.hasHit()) return std::nullopt;
    return result.m_closestHitFraction;
  }

  static btVector3 to_bullet(Vec3 v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
  }

  /// Bullet's iterations start from a shape's origin, so it does best with that in the middle.
  void add(Hull hull, const Pose& pose) {
    const Vec3 center = pose.to_world(hull.bounds().center());
    btConvexHullShape& shape = shapes_.emplace_back();
    shape.setMargin(0);
    for (const Vec3 point : hull.points()) shape.addPoint(to_bullet(pose.to_world(point) - center));
    btCollisionObject& object = objects_.emplace_back();
    object.setCollisionShape(&shape);
    object.setWorldTransform(btTransform(btMatrix3x3::getIdentity(), to_bullet(center)));
    world_.addCollisionObject(&object, btBroadphaseProxy::StaticFilter,
                              btBroadphaseProxy::DefaultFilter);
  }

  btBoxShape box_;
  Vec3 center_;
  std::deque<btConvexHullShape> shapes_;
  std::deque<btCollisionObject> objects_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

} // namespace quakemap::test
