export { LevelGroup, type GroupOptions, type LevelData } from "./level-group.js";
export { MapLoader, type MapLoaderOptions } from "./map-loader.js";
