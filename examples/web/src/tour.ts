import { proxy } from "comlink";
import type { Image, Vec3 } from "quakemap";
import type { Controls } from "./controls.js";
import { element } from "./dom.js";
import { LevelWorker } from "./level-worker.js";
import { hideProgress, showAlert, showProgress, toRefusal } from "./notices.js";
import { listEntities, openPanel, showEntity, showProblems, showSummary } from "./panel.js";
import { Scenery } from "./scenery.js";
import type { Stage } from "./stage.js";
import { inMap } from "./units.js";
import type { Project } from "./worker/build.js";
import type { Viewpoint } from "./worker/game.js";
import type { Opened } from "./worker/worker.js";

/** After a longer frame the player moves no further. In seconds. */
const longestFrame = 0.25;

function isOn(id: string): boolean {
  return element(id).ariaPressed === "true";
}

/** The user's stay in one level, from its loading until the next one has loaded. */
export class Tour {
  lightmaps: Image[] = [];
  /** How far the light is, from 0 to 1, or null if none is being baked. */
  #baked: number | null = null;
  #baker: LevelWorker | undefined;
  readonly #scenery: Scenery;
  #eye: Vec3;
  #waiting = false;
  #lastTime = performance.now();

  constructor(
    readonly project: Project,
    readonly level: Opened,
    private readonly worker: LevelWorker,
    private readonly stage: Stage,
    private readonly controls: Controls,
  ) {
    this.#scenery = new Scenery(level);
    this.#eye = level.viewpoint.eye;
    this.#place(level.viewpoint);
    showSummary(project.name, level);
    listEntities(level.entities);
    this.choose(null);
    this.#showProblems();
    this.applySwitches();
    if (level.leak) openPanel(true);
    if (level.lit && level.lights.length > 0) void this.#bake();
  }

  get viewpoint(): Viewpoint {
    const { yaw, pitch, flying } = this.controls;
    return { eye: this.#eye, yaw, pitch, flying };
  }

  end(): void {
    this.worker.stop();
    this.#baker?.stop();
    this.#baker = undefined;
    this.#scenery.dispose();
  }

  frame(): void {
    this.stage.draw(this.#scenery, this.#eye, this.controls.yaw, this.controls.pitch);
    if (!this.#waiting) void this.#advance();
  }

  applySwitches(): void {
    this.#scenery.setLightmaps(isOn("light") ? this.lightmaps : []);
    this.#scenery.markers.visible = isOn("markers");
    this.stage.stale = true;
  }

  showBakeProgress(): void {
    if (this.#baked === null) hideProgress();
    else showProgress("Baking light", this.#baked);
  }

  async toggleFlying(): Promise<void> {
    if (this.controls.flying && !(await this.worker.call.hasRoom())) {
      showAlert(
        "There is no room to stand here",
        toRefusal("Fly out of the wall first, or press Restart."),
      );
    } else {
      this.#place({ ...this.viewpoint, flying: !this.controls.flying });
    }
  }

  async restart(): Promise<void> {
    this.#place(await this.worker.call.start());
  }

  async visit(entity: number): Promise<void> {
    this.choose(entity);
    this.#place(await this.worker.call.visit(entity));
  }

  choose(entity: number | null, face = ""): void {
    showEntity(entity, this.level.entities[entity ?? -1], face);
    this.#scenery.choose(entity);
    this.stage.stale = true;
  }

  async inspect(x: number, y: number): Promise<void> {
    const { entity = null, face } = this.stage.pick(this.#scenery, x, y) ?? {};
    const line = face && (await this.worker.call.lineOf(face.source));
    this.choose(
      entity,
      face && `This face is on line ${String(line)}, with the texture ${face.texture}.`,
    );
    if (entity === null) return;
    openPanel(true);
    element("panel").scrollTop = 0;
  }

  #place({ eye, yaw, pitch, flying }: Viewpoint): void {
    this.#eye = eye;
    Object.assign(this.controls, { yaw, pitch, flying });
    element("fly").ariaPressed = String(flying);
  }

  #showProblems(): void {
    showProblems(this.level, (entity) => void this.visit(entity));
  }

  async #advance(): Promise<void> {
    const now = performance.now();
    const seconds = Math.min((now - this.#lastTime) / 1000, longestFrame);
    this.#lastTime = now;
    this.#waiting = true;
    const { eye, poses, fell } = await this.worker.call.advance(
      this.controls.read(seconds),
      seconds,
    );
    this.#eye = eye;
    for (const [entity, pose] of poses) this.#scenery.setPose(entity, pose);
    this.stage.stale ||= poses.size > 0;
    const position = element("position");
    if (position.textContent !== inMap(eye)) position.textContent = inMap(eye);
    if (fell) await this.restart();
    this.#waiting = false;
  }

  async #bake(): Promise<void> {
    const baker = (this.#baker = new LevelWorker());
    const light = (pages: Image[]) => {
      this.lightmaps = pages;
      this.applySwitches();
    };
    const hear = (done: number, draft?: Image[]) => {
      // It comes by another channel than the result, and so may come after that.
      if (this.#baker !== baker) return;
      this.#baked = done;
      this.showBakeProgress();
      if (draft) light(draft);
    };
    hear(0);
    const result = await baker.watch(baker.call.bake(this.project, proxy(hear))).catch(toRefusal);
    this.#baker = undefined;
    baker.stop();
    this.#baked = null;
    this.showBakeProgress();
    if ("refused" in result) {
      showAlert("The light could not be finished", result);
    } else {
      light(result.lightmaps);
      this.level.diagnostics.push(...result.diagnostics);
      if (result.diagnostics.length > 0) this.#showProblems();
    }
  }
}
