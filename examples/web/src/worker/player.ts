import { Contents, type Vec3, type World } from "quakemap";
import { along, turned, unit, upright } from "../units.js";

/** What the user holds down, each from -1 to 1, and where they look, in radians from +X. */
export interface Wish {
  forward: number;
  right: number;
  up: number;
  fast: boolean;
  yaw: number;
  pitch: number;
  flying: boolean;
}

// Quake's player.
const box = upright(16, -24, 32);
const eyeHeight = 22 * unit;
const runSpeed = 320 * unit;
const jumpSpeed = 270 * unit;
const swimSpeed = 100 * unit;
const gravity = 800 * unit;

const up = { x: 0, y: 1, z: 0 };
const still = { x: 0, y: 0, z: 0 };
const liquid = Contents.water | Contents.slime | Contents.lava;

export class Player {
  position: Vec3 = still;
  #velocity: Vec3 = still;
  #onGround = false;

  constructor(private readonly world: World) {}

  get eye(): Vec3 {
    return along(this.position, up, eyeHeight);
  }

  set eye(eye: Vec3) {
    this.position = along(eye, up, -eyeHeight);
    this.#velocity = still;
  }

  get stuck(): boolean {
    return this.world.slideShape(box, this.position, still, 0).stuck;
  }

  /** Returns whether there is room to stand, and ground below. */
  standAt(origin: Vec3): boolean {
    this.eye = along(origin, up, eyeHeight);
    // In id Tech 4 the origin is at the feet, and mappers of other games put it there too.
    if (this.stuck) this.position = along(origin, up, -box.min.y);
    const below = along(this.position, up, -4096 * unit);
    return !this.stuck && this.world.traceShape(box, this.position, below).hit !== null;
  }

  move(wish: Wish, seconds: number): void {
    const pitch = wish.flying ? wish.pitch : 0;
    const ahead = {
      x: wish.forward * Math.cos(pitch),
      y: wish.forward * Math.sin(pitch),
      z: wish.right,
    };
    const speed = runSpeed / Math.max(1, Math.hypot(wish.forward, wish.right));
    const velocity = along(still, turned(ahead, wish.yaw), speed);
    if (wish.flying) {
      velocity.y += wish.up * runSpeed;
      this.position = along(this.position, velocity, seconds * (wish.fast ? 4 : 1));
      this.#velocity = still;
      return;
    }
    velocity.y = this.#velocity.y - gravity * seconds;
    if (this.world.pointContents(this.position) & liquid) {
      velocity.y = wish.up > 0 ? jumpSpeed : Math.max(velocity.y, -swimSpeed);
    } else if (wish.up > 0 && this.#onGround) {
      velocity.y = jumpSpeed;
    }
    const slide = this.world.slideShape(box, this.position, velocity, seconds);
    this.position = slide.position;
    this.#velocity = slide.velocity;
    this.#onGround = slide.ground !== null;
  }
}
