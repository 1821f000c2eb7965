import * as THREE from "three";
import type { Picked, Scenery } from "./scenery.js";
import { unit } from "./units.js";

/** The canvas. It draws only when something has changed. */
export class Stage {
  /** Set this after changing the scenery. */
  stale = true;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #camera = new THREE.PerspectiveCamera(70, 1, 4 * unit, 2 ** 17 * unit);
  readonly #drawnFrom = new THREE.Matrix4();

  constructor(private readonly canvas: HTMLCanvasElement) {
    // Multisampling would read luxels from beyond a triangle's edge.
    this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: false });
    const refresh = () => (this.stale = true);
    new ResizeObserver(refresh).observe(canvas);
    canvas.addEventListener("webglcontextrestored", refresh);
  }

  /** The angles are in radians, from +X. */
  draw(scenery: Scenery, eye: THREE.Vector3Like, yaw: number, pitch: number): void {
    const camera = this.#camera;
    camera.position.copy(eye);
    camera.rotation.set(pitch, yaw - Math.PI / 2, 0, "YXZ");
    camera.updateMatrixWorld();
    const moved = camera.matrix.elements.some(
      (part, i) => Math.abs(part - (this.#drawnFrom.elements[i] ?? 0)) > 1e-6,
    );
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!(this.stale || moved) || height === 0) return;

    const ratio = Math.min(devicePixelRatio, 2);
    if (
      this.canvas.width !== Math.floor(width * ratio) ||
      this.canvas.height !== Math.floor(height * ratio)
    ) {
      this.#renderer.setDrawingBufferSize(width, height, ratio);
    }
    camera.aspect = width / height;
    camera.fov = camera.aspect < 1 ? 90 : 70;
    camera.updateProjectionMatrix();
    this.#renderer.render(scenery, camera);
    this.#drawnFrom.copy(camera.matrix);
    this.stale = false;
  }

  /** The point is from -1 to 1, with Y up. */
  pick(scenery: Scenery, x: number, y: number): Picked | null {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2(x, y), this.#camera);
    return scenery.pick(caster);
  }
}
