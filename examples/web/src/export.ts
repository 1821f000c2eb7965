import type { Image } from "quakemap";
import { LevelGroup } from "quakemap/three";
import * as THREE from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import type { Opened } from "./worker/worker.js";

/** The level as the map has it, with its lights, and its lightmaps as MOZ_lightmap. */
export async function toGlb(level: Opened, lightmaps: Image[]): Promise<ArrayBuffer> {
  // glTF has no light that comes from all round.
  const lights = level.lights.filter(({ kind }) => kind !== "ambient" && kind !== "sky");
  const group = new LevelGroup({ ...level, lights }, { images: level.images, lights: true });
  group.setLightmaps(lightmaps);

  // A viewer that does not know the extension lights these by the lights.
  const standard = new Map<THREE.MeshBasicMaterial, THREE.MeshStandardMaterial>();
  group.traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    const baked = object.material as THREE.MeshBasicMaterial;
    if (!baked.lightMap) return;
    const { name, map, side, transparent, opacity, alphaTest, lightMap, lightMapIntensity } = baked;
    const same = { name, map, side, transparent, opacity, alphaTest, lightMap, lightMapIntensity };
    standard.set(baked, standard.get(baked) ?? new THREE.MeshStandardMaterial(same));
    object.material = standard.get(baked);
  });

  const exporter = new GLTFExporter().register((writer) => ({
    async writeMaterialAsync(material, definition) {
      if (!(material instanceof THREE.MeshStandardMaterial) || !material.lightMap) return;
      const { lightMap, lightMapIntensity } = material;
      const index = await writer.processTextureAsync(lightMap);
      const MOZ_lightmap = { index, texCoord: 1, intensity: lightMapIntensity / Math.PI };
      definition.extensions = { ...(definition.extensions as object), MOZ_lightmap };
      writer.extensionsUsed.MOZ_lightmap = true;
    },
  }));
  return (await exporter.parseAsync([...group.children], { binary: true })) as ArrayBuffer;
}
