import { parseMap } from "quakemap";

void fetch("/courtyard.map").then(async (response) => {
  using map = await parseMap(await response.arrayBuffer());
  postMessage(map.brushCount);
});
