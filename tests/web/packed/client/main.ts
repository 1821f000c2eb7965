// A user's page. It puts what it has loaded in its title.

import { MapError } from "quakemap";
import { MapLoader } from "quakemap/three";
import * as THREE from "three";

function countTextured(group: THREE.Group): number {
  const meshes = group.getObjectsByProperty("isMesh", true) as THREE.Mesh<
    THREE.BufferGeometry,
    THREE.MeshStandardMaterial
  >[];
  return meshes.filter((mesh) => mesh.material.map).length;
}

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
const fromWorker = new Promise<number>((resolve) => {
  worker.onmessage = (event: MessageEvent<number>) => resolve(event.data);
});
const withWad = await new MapLoader().loadAsync("/courtyard.map");
const withImages = await new MapLoader()
  .setPath("/lantern/")
  .setOptions({ game: "custom", textureUrl: (name) => `textures/${name}.png` })
  .loadAsync("garden.map");
const error: unknown = await new MapLoader()
  .loadAsync("/README.md")
  .catch((thrown: unknown) => thrown);

document.title = JSON.stringify({
  wad: countTextured(withWad) > 5 && withWad.diagnostics.length === 0,
  images: countTextured(withImages) > 5,
  error: error instanceof MapError && error.file,
  brushes: await fromWorker,
});
