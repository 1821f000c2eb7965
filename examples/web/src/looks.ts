// What the viewer draws where a map gives it nothing: missing textures, and the sky.

import type { Image, Texture } from "quakemap";
import * as THREE from "three";

/** A plain grid, in a tint that the name decides. */
export function standIn({ name, liquid, transparency }: Texture): Image {
  let hash = 0;
  for (let i = 0; i < name.length; ++i)
    hash = Math.imul(hash ^ name.charCodeAt(i), 0x9e3779b1) >>> 0;
  const liquidHue = /lava/i.test(name) ? 0.05 : /slime/i.test(name) ? 0.28 : 0.56;
  const tint = liquid
    ? new THREE.Color().setHSL(liquidHue, 0.6, 0.45)
    : new THREE.Color().setHSL(hash / 2 ** 32, 0.11, 0.48 + (hash % 16) / 100);
  const side = 64;
  const rgba = new Uint8Array(side * side * 4);
  for (let i = 0; i < side * side; ++i) {
    const [x, y] = [i % side, Math.floor(i / side)];
    const onLine = x % 16 === 0 || y % 16 === 0;
    const shade = 255 * (x === 0 || y === 0 ? 0.8 : onLine ? 0.93 : 1);
    const alpha = transparency === "masked" && !onLine ? 0 : 255;
    rgba.set([tint.r * shade, tint.g * shade, tint.b * shade, alpha], i * 4);
  }
  return { width: side, height: side, rgba };
}

function meanColor({ rgba }: Image): THREE.Color {
  const sum = new THREE.Vector3();
  const pixel = new THREE.Vector3();
  for (let i = 0; i < rgba.length; i += 4) sum.add(pixel.fromArray(rgba, i));
  const { x, y, z } = sum.divideScalar((rgba.length / 4) * 255);
  return new THREE.Color().setRGB(x, y, z, THREE.SRGBColorSpace);
}

/** A gradient in the colour of the map's sky, or a dark one for the void of a map that has none. */
export function backdrop(sky: Image | null | undefined): THREE.Texture {
  const base = sky ? meanColor(sky) : new THREE.Color(sky === null ? 0x7d9bc4 : 0x1d1c22);
  const horizon = base.clone().lerp(new THREE.Color(0xffe9cf), sky === undefined ? 0.02 : 0.4);
  const [zenith, nadir] = [base.clone().multiplyScalar(0.7), base.clone().multiplyScalar(0.15)];
  const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 128 });
  const pen = canvas.getContext("2d");
  if (pen) {
    const gradient = pen.createLinearGradient(0, 0, 0, canvas.height);
    for (const [at, color] of [
      [0, zenith],
      [0.3, base],
      [0.5, horizon],
      [0.62, nadir],
    ] as const) {
      gradient.addColorStop(at, color.getStyle());
    }
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, canvas.width, canvas.height);
  }
  const texture = new THREE.CanvasTexture(canvas);
  texture.mapping = THREE.EquirectangularReflectionMapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  return texture;
}
