import { World, type Bounds, type Level, type Pose, type Vec3 } from "quakemap";
import { along, turned, unit } from "../units.js";
import { Door } from "./door.js";
import { Player, type Wish } from "./player.js";

/** Where the camera is put. The angles are in radians. */
export interface Viewpoint {
  eye: Vec3;
  yaw: number;
  pitch: number;
  flying: boolean;
}

export interface Frame {
  eye: Vec3;
  /** The entities that have moved, by index. */
  poses: Map<number, Pose>;
  /** The player has dropped out of the level. */
  fell: boolean;
}

const longestStep = 1 / 120;

function middleAndRadius({ min, max }: Bounds): [Vec3, number] {
  if (min.x > max.x) return [{ x: 0, y: 0, z: 0 }, 0];
  const size = along(max, min, -1);
  return [along(min, size, 0.5), Math.hypot(size.x, size.y, size.z) / 2];
}

/** The player and the doors, in a level. */
export class Game {
  readonly #world: World;
  readonly #player: Player;
  readonly #doors: Door[];
  readonly #abyss: number;

  constructor(private readonly level: Level) {
    this.#world = new World(level);
    this.#player = new Player(this.#world);
    this.#doors = level.models.flatMap(({ entity: index, bounds }) => {
      const entity = level.entities[index];
      return entity?.classname.startsWith("func_door") ? [new Door(index, entity, bounds)] : [];
    });
    this.#abyss = Math.min(level.models[0]?.bounds.min.y ?? 0, 0) - 1024 * unit;
  }

  /** At the player's start, or else flying over the whole level. */
  start(): Viewpoint {
    const start = this.level.entities[this.level.playerStart ?? -1];
    if (!start) {
      const largest = this.level.models
        .map(({ entity }) => this.#sphereOf(entity))
        .sort((a, b) => b[1] - a[1])[0];
      const [middle, radius] = largest ?? [this.#player.eye, 0];
      return this.#flyTo(middle, Math.PI / 4, -0.6, radius * 1.5 + 32 * unit);
    }
    const flying = !this.#player.standAt(start.pose.origin);
    const yaw = Math.atan2(-start.direction.z, start.direction.x);
    return { eye: this.#player.eye, yaw, pitch: 0, flying };
  }

  /** Where the user was before the map was loaded again, unless that is now in a wall. */
  resume(before: Viewpoint): Viewpoint {
    this.#player.eye = before.eye;
    return !before.flying && this.#player.stuck ? this.start() : before;
  }

  /** Flies to the side of an entity that has the most room. */
  visit(index: number): Viewpoint {
    const [middle, radius] = this.#sphereOf(index);
    const wanted = radius + 128 * unit;
    const model = this.level.entities[index]?.model ?? null;
    let best = { yaw: 0, pitch: 0, room: 0 };
    for (let i = 0; i < 16; ++i) {
      const [yaw, pitch] = [(i * Math.PI) / 4 + 0.3, i < 8 ? -0.2 : 0.4];
      const end = along(middle, Game.#ahead(yaw, pitch), -wanted);
      const room = this.#world.traceRay(
        middle,
        end,
        model === null ? {} : { ownModel: model },
      ).fraction;
      if (room > best.room) best = { yaw, pitch, room };
    }
    return this.#flyTo(middle, best.yaw, best.pitch, wanted * (best.room || 1) * 0.9);
  }

  advance(wish: Wish, seconds: number): Frame {
    const poses = new Map<number, Pose>();
    for (const door of this.#doors) {
      const pose = door.move(this.#player.position, seconds);
      if (!pose || door.entity.model === null) continue;
      this.#world.setPose(door.entity.model, pose);
      poses.set(door.index, pose);
    }
    const steps = Math.ceil(seconds / longestStep);
    for (let i = 0; i < steps; ++i) this.#player.move(wish, seconds / steps);
    const { eye } = this.#player;
    return { eye, poses, fell: !wish.flying && eye.y < this.#abyss };
  }

  /** Whether the player could stop flying here. */
  hasRoom(): boolean {
    return !this.#player.stuck;
  }

  static #ahead(yaw: number, pitch: number): Vec3 {
    return turned({ x: Math.cos(pitch), y: Math.sin(pitch), z: 0 }, yaw);
  }

  #flyTo(target: Vec3, yaw: number, pitch: number, distance: number): Viewpoint {
    this.#player.eye = along(target, Game.#ahead(yaw, pitch), -distance);
    return { eye: this.#player.eye, yaw, pitch, flying: true };
  }

  #sphereOf(index: number): [Vec3, number] {
    const entity = this.level.entities[index];
    if (!entity) throw new RangeError(`There is no entity ${index}`);
    const { origin, xAxis, yAxis, zAxis } = entity.pose;
    const model = this.level.models[entity.model ?? -1];
    if (!model) return [origin, 0];
    const [{ x, y, z }, radius] = middleAndRadius(model.bounds);
    return [along(along(along(origin, xAxis, x), yAxis, y), zAxis, z), radius];
  }
}
