import * as THREE from "three";
import type { Light } from "../level-parts.js";

/** The inverse laws never reach zero, so their range ends where they fall to this. */
const faintest = 1 / 32;

function strengthAtHalfRange({ falloff, brightness }: Light): number {
  if (falloff === "none") return brightness;
  if (falloff === "linear") return brightness / 2;
  return Math.min(brightness, faintest * (falloff === "inverse" ? 2 : 4));
}

/**
 * The same light as in an exported .glb. three.js knows only the inverse square, which is made to
 * agree with the light's own law at half its range. Null for a light that darkens.
 */
export function toThreeLight(light: Light, scale: number): THREE.Light | null {
  if (light.brightness <= 0) return null;
  const color = new THREE.Color().setRGB(...light.color, THREE.SRGBColorSpace);
  const even = Math.PI * light.brightness;
  if (light.kind === "ambient") return new THREE.AmbientLight(color, even);
  if (light.kind === "sky") return new THREE.HemisphereLight(color, 0, even);

  const distance = light.range > 0 ? light.range / 2 : 256 * scale;
  const intensity = Math.PI * strengthAtHalfRange(light) * distance ** 2;
  const outer = THREE.MathUtils.clamp(light.outerAngle, 0.1, 89.999);
  const penumbra = THREE.MathUtils.clamp(1 - light.innerAngle / outer, 0.01, 1);
  const made =
    light.kind === "point"
      ? new THREE.PointLight(color, intensity, light.range)
      : light.kind === "sun"
        ? new THREE.DirectionalLight(color, even)
        : new THREE.SpotLight(
            color,
            intensity,
            light.range,
            THREE.MathUtils.degToRad(outer),
            penumbra,
          );
  made.position.copy(light.position);
  if ("target" in made) {
    // As in glTF, it shines along its own -Z.
    made.add(made.target);
    made.target.position.set(0, 0, -1);
    made.quaternion.setFromUnitVectors(
      made.target.position,
      new THREE.Vector3().copy(light.direction),
    );
  }
  return made;
}
