// Keys, the mouse and touch, as where the user looks and wants to go.

import { element } from "./dom.js";
import type { Wish } from "./worker/player.js";

const turnSpeed = 2.2; // Radians a second.
const dragSpeed = 0.004; // Radians a pixel.
const steepest = 1.55;

// By their place on the keyboard, so that they serve in any layout.
const heldKeys = /^(Key[WASDC]|Arrow\w+|Page\w+|Space|Shift\w+)$/;

export class Controls {
  yaw = 0;
  pitch = 0;
  flying = false;
  readonly #held = new Set<string>();
  /** So that a tap within one frame counts. */
  readonly #tapped = new Set<string>();

  /** `inspect` gets a point of the canvas, from -1 to 1 with Y up. */
  constructor(canvas: HTMLCanvasElement, inspect: (x: number, y: number) => void) {
    this.#listenToKeys(canvas, inspect);
    this.#listenToPointer(canvas, inspect);
    for (const button of element("pad").querySelectorAll<HTMLElement>("[data-key]")) {
      const key = button.dataset.key ?? "";
      button.onpointerdown = () => {
        this.#press(key);
      };
      button.onpointerup = button.onpointerleave = () => this.#held.delete(key);
    }
  }

  /** Turns by the keys, and gives what they ask of the player. */
  read(seconds: number): Wish {
    const down = (...keys: string[]) =>
      Number(keys.some((key) => this.#held.has(key) || this.#tapped.has(key)));
    this.#turn(
      (down("ArrowLeft") - down("ArrowRight")) * turnSpeed * seconds,
      ((down("PageUp") - down("PageDown")) * turnSpeed * seconds) / 2,
    );
    const wish = {
      forward: down("KeyW", "ArrowUp") - down("KeyS", "ArrowDown"),
      right: down("KeyD") - down("KeyA"),
      up: down("Space") - down("KeyC"),
      fast: down("ShiftLeft", "ShiftRight") > 0,
    };
    this.#tapped.clear();
    return { ...wish, yaw: this.yaw, pitch: this.pitch, flying: this.flying };
  }

  #press(key: string): void {
    this.#held.add(key);
    this.#tapped.add(key);
  }

  #turn(left: number, up: number): void {
    this.yaw += left;
    this.pitch = Math.max(-steepest, Math.min(this.pitch + up, steepest));
  }

  #listenToKeys(canvas: HTMLCanvasElement, inspect: (x: number, y: number) => void): void {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // A control that has the focus keeps the keys that it needs.
      const inLevel = event.target === canvas || event.target === document.body;
      if (event.target instanceof HTMLSelectElement) return;
      if (!inLevel && !event.code.startsWith("Key")) return;
      if (heldKeys.test(event.code)) {
        this.#press(event.code);
        event.preventDefault();
      } else if (event.repeat) {
        return;
      } else if (event.code === "KeyE" || event.code === "Enter") {
        inspect(0, 0);
      } else {
        const buttons = document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]");
        [...buttons].find((it) => it.ariaKeyShortcuts === event.key.toUpperCase())?.click();
      }
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => {
      this.#held.clear();
    });
  }

  #listenToPointer(canvas: HTMLCanvasElement, inspect: (x: number, y: number) => void): void {
    let last: PointerEvent | null = null;
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      [last, dragged] = [event, 0];
    };
    canvas.onpointermove = (event) => {
      if (last?.pointerId !== event.pointerId) return;
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      this.#turn(-right * dragSpeed, -down * dragSpeed);
      [last, dragged] = [event, dragged + Math.hypot(right, down)];
    };
    canvas.onpointerup = (event) => {
      if (last && dragged < 6) {
        inspect(
          (2 * event.offsetX) / canvas.clientWidth - 1,
          1 - (2 * event.offsetY) / canvas.clientHeight,
        );
      }
      last = null;
    };
    canvas.onpointercancel = () => (last = null);
  }
}
