import sampleMap from "../../../maps/courtyard.map?url";
import sampleWad from "../../../maps/courtyard.wad?url";
import { Controls } from "./controls.js";
import { counted, download, element, fill } from "./dom.js";
import { LevelWorker } from "./level-worker.js";
import { hideAlert, hideProgress, showAlert, showProgress, toRefusal } from "./notices.js";
import { openPanel } from "./panel.js";
import { listenForFiles } from "./picker.js";
import { baseName, sortFiles, type Dropped } from "./sort-files.js";
import { Stage } from "./stage.js";
import { Tour } from "./tour.js";
import type { Project } from "./worker/build.js";
import type { Refusal } from "./worker/worker.js";

/** In MiB. The largest real maps have about 30. */
const largestMap = 128;

const canvas = element("view", HTMLCanvasElement);
const mapList = element("maps", HTMLSelectElement);
const entityList = element("entities", HTMLSelectElement);
const controls = new Controls(canvas, (x, y) => void tour?.inspect(x, y));

let stage: Stage;
let tour: Tour | undefined;
/** The worker that is building the next level. */
let opener: LevelWorker | undefined;
/** The user's files. Those of a load that fails are not kept. */
let kept: { maps: Dropped[]; gameFiles: Map<string, Blob> } = { maps: [], gameFiles: new Map() };

/** Shows a project in place of the last one, and returns whether it could. */
async function open(project: Project): Promise<boolean> {
  const fail = (refusal: Refusal) => {
    showAlert(
      `${project.name} could not be opened`,
      refusal,
      tour && `You are still in ${tour.project.name}.`,
    );
    return false;
  };
  hideAlert();
  if (project.map.size > largestMap * 2 ** 20) {
    const size = Math.ceil(project.map.size / 2 ** 20);
    return fail(
      toRefusal(`It is too large: ${size} MiB, where this page takes up to ${largestMap}.`),
    );
  }

  opener?.stop();
  const worker = (opener = new LevelWorker());
  showProgress(`Opening ${project.name}`);
  const before = tour?.project.name === project.name ? tour.viewpoint : null;
  const level = await worker.watch(worker.call.open(project, before)).catch(toRefusal);
  opener = undefined;
  if ("refused" in level) {
    worker.stop();
    settle();
    return fail(level);
  }
  tour?.end();
  tour = new Tour(project, level, worker, stage, controls);
  settle();
  element("save", HTMLButtonElement).disabled = false;
  return true;
}

/** Gives the progress bar back to the bake. */
function settle(): void {
  if (tour) tour.showBakeProgress();
  else hideProgress();
}

async function openMap(map: Dropped, maps: Dropped[], gameFiles: Map<string, Blob>): Promise<void> {
  if (await open({ name: baseName(map.path), map: map.file, gameFiles })) {
    kept = { maps, gameFiles };
    fill(
      mapList,
      maps.map(({ path }) => new Option(baseName(path))),
    );
    mapList.hidden = maps.length < 2;
    element("welcome").hidden = true;
    if (document.activeElement !== mapList) canvas.focus();
  }
  mapList.selectedIndex = kept.maps.findIndex(({ file }) => file === tour?.project.map);
}

/** A map takes the files that came before it, and files go to the map that is open. */
async function take(dropped: Dropped[]): Promise<void> {
  const sorted = sortFiles(dropped);
  const gameFiles = new Map([...kept.gameFiles, ...sorted.gameFiles]);
  const shown = kept.maps[mapList.selectedIndex];
  if (sorted.maps[0]) {
    await openMap(sorted.maps[0], sorted.maps, gameFiles);
  } else if (sorted.gameFiles.size === 0) {
    const compiled = dropped.some(({ path }) => /\.bsp$/i.test(path));
    const advice = compiled
      ? "A .bsp is a compiled level. This page opens the .map that the editor saves."
      : "This page takes a .map file, and with it WADs, PAKs, PK3s, images, shaders and rules.";
    showAlert("There is no map among these files", toRefusal(advice));
  } else if (shown) {
    await openMap(shown, kept.maps, gameFiles);
  } else {
    kept.gameFiles = gameFiles;
    showAlert(
      "Now drop the map",
      toRefusal(`It will have the ${counted(dropped.length, "file")} that you dropped.`),
    );
  }
}

async function save({ project, level, lightmaps }: Tour): Promise<void> {
  showProgress("Saving");
  try {
    const { toGlb } = await import("./export.js");
    download(project.name.replace(/\.map$/i, ".glb"), await toGlb(level, lightmaps));
  } catch (error) {
    showAlert("The level could not be saved", toRefusal(error));
  }
  settle();
}

function listen(): void {
  const actions: Record<string, (current: Tour) => unknown> = {
    save,
    fly: (current) => current.toggleFlying(),
    restart: (current) => current.restart(),
    go: (current) => current.visit(Number(entityList.value)),
    "show-leak": (current) => current.level.leak && current.visit(current.level.leak.entity),
    "save-leak": ({ project, level }) => {
      download(project.name.replace(/\.map$/i, ".pts"), level.leak?.pointFile ?? "");
    },
  };
  for (const id of ["light", "markers"]) {
    actions[id] = (current) => {
      element(id).ariaPressed = String(element(id).ariaPressed !== "true");
      current.applySwitches();
    };
  }
  for (const [id, act] of Object.entries(actions)) {
    element(id).onclick = (event) => {
      if (tour) act(tour);
      // After a click, Space should jump and not click again.
      if (event.detail > 0) canvas.focus();
    };
  }
  element("toggle-panel").onclick = () => {
    openPanel(element("panel").hidden !== false);
  };
  element("dismiss").onclick = () => {
    hideAlert();
    canvas.focus();
  };
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") hideAlert();
  });
  entityList.onchange = () => tour?.choose(entityList.value ? Number(entityList.value) : null);
  mapList.onchange = () => {
    const map = kept.maps[mapList.selectedIndex];
    if (map) void openMap(map, kept.maps, kept.gameFiles);
  };
  listenForFiles((files) => {
    files.then(take).catch((error: unknown) => {
      showAlert("The files could not be read", toRefusal(error));
    });
  });
}

function animate(): void {
  requestAnimationFrame(animate);
  tour?.frame();
}

try {
  stage = new Stage(canvas);
  listen();
  animate();
  const fetched = async (url: string) => (await fetch(url)).blob();
  const [map, wad] = await Promise.all([fetched(sampleMap), fetched(sampleWad)]);
  if (!tour && !opener)
    await open({ name: "courtyard.map", map, gameFiles: new Map([["courtyard.wad", wad]]) });
} catch (error) {
  showAlert("The viewer could not start", toRefusal(error), "It needs WebGL 2 and WebAssembly.");
}
