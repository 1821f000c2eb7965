import * as THREE from "three";
import type { Image } from "../geometry.js";
import type { Texture } from "../level-parts.js";

export type LevelMaterial = THREE.MeshStandardMaterial | THREE.MeshBasicMaterial;

/** 255 in a lightmap doubles a texture's sRGB colour, which is this much in linear light. */
const lightmapIntensity = 4.6326;

function toDataTexture({ rgba, width, height }: Image): THREE.DataTexture {
  const texture = new THREE.DataTexture(rgba, width, height);
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export function toColorMap(image: Image, name: string, pixelated: boolean): THREE.DataTexture {
  const texture = toDataTexture(image);
  texture.name = name;
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.generateMipmaps = true;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  if (pixelated) texture.magFilter = THREE.NearestFilter;
  return texture;
}

export function toLightMap(image: Image): THREE.DataTexture {
  const texture = toDataTexture(image);
  texture.channel = 1;
  return texture;
}

/** The scene's lights shine on it, unless it is sky or has a lightmap. */
export function toMaterial(
  texture: Texture,
  map: THREE.Texture | null,
  lightMap: THREE.Texture | null,
): LevelMaterial {
  const material =
    texture.sky || lightMap ? new THREE.MeshBasicMaterial() : new THREE.MeshStandardMaterial();
  material.name = texture.name;
  material.map = map;
  material.lightMap = lightMap;
  material.lightMapIntensity = lightmapIntensity * Math.PI; // three.js divides it by pi.
  material.userData = { sky: texture.sky, liquid: texture.liquid };
  if (texture.twoSided) material.side = THREE.DoubleSide;
  if (texture.transparency === "masked") material.alphaTest = 0.5;
  if (texture.transparency === "translucent") {
    material.transparent = true;
    material.depthWrite = false;
    material.opacity = hasAlpha(map) ? 1 : 0.5;
  }
  return material;
}

function hasAlpha(map: THREE.Texture | null): boolean {
  const pixels = (map as THREE.DataTexture | null)?.image.data as Uint8Array | undefined;
  return pixels?.some((byte, i) => i % 4 === 3 && byte < 250) ?? false;
}
