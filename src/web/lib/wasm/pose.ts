import type { Pose } from "../geometry.js";
import { put } from "./memory.js";

/** Until the end of the scope. No pose is a null pointer. */
export function putPose(pose: Pose | null | undefined): number {
  if (!pose) return 0;
  const { origin, xAxis, yAxis, zAxis } = pose;
  return put("qm_pose", { origin, x_axis: xAxis, y_axis: yAxis, z_axis: zAxis });
}
