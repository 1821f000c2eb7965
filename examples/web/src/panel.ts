// The panel beside the level: an entity's properties, and the problems.

import type { Diagnostic, LevelEntity } from "quakemap";
import { counted, element, fill, make } from "./dom.js";
import type { Opened } from "./worker/worker.js";

/** Of problems with one code, those after this many are folded away. */
const shownAlike = 3;

const verdicts: Record<Opened["seal"], string> = {
  sealed: "The level is sealed.",
  leaking: "The level leaks. The red trail leads out through the gap.",
  unoccupied: "No entity stands in the open, so the level was not tested for leaks.",
  refused: "The level is too large to test for leaks.",
  "not-tried": "",
};

export function openPanel(open: boolean): void {
  element("panel").hidden = !open;
  element("toggle-panel").ariaExpanded = String(open);
}

export function describeProblem(problem: Diagnostic, visit?: () => void): HTMLElement {
  const { severity, message, file, line, column, code, report } = problem;
  const where = line > 0 ? `${file}, line ${line}, column ${column}` : file;
  const about = make("p", "quiet", `${where} · ${code}`);
  if (visit) {
    const link = make("button", "link", "Go there");
    link.onclick = visit;
    about.append(" · ", link);
  }
  const source = report
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((text) => text.slice(2));
  const excerpt = source.length > 0 ? [make("pre", "", source.join("\n"))] : [];
  return make("div", `problem ${severity}`, make("p", "", message), about, ...excerpt);
}

/** `visit` gets an index in the level's entities. */
export function showProblems(level: Opened, visit: (entity: number) => void): void {
  const inLevel = new Map(
    level.entities.flatMap(({ mapEntity, classname }, i) =>
      classname === "worldspawn" ? [] : [[mapEntity, i]],
    ),
  );
  const describe = (problem: Diagnostic) => {
    const entity = inLevel.get(problem.entity ?? -1);
    return describeProblem(
      problem,
      entity === undefined
        ? undefined
        : () => {
            visit(entity);
          },
    );
  };
  const parts = [...Map.groupBy(level.diagnostics, ({ code }) => code)].flatMap(([code, alike]) => {
    const shown = alike.slice(0, shownAlike).map(describe);
    if (alike.length <= shownAlike) return shown;
    const rest = make("div", "");
    fill(rest, alike.slice(shownAlike).map(describe));
    return [
      ...shown,
      make(
        "details",
        "",
        make("summary", "", `${alike.length - shownAlike} more of ${code}`),
        rest,
      ),
    ];
  });
  const missing = level.images.filter((image, i) => !image && !level.textures[i]?.sky).length;
  if (missing > 0) {
    const advice =
      "Drop the map's WADs, PK3s or texture folder here. Quake's WADs also need palette.lmp.";
    parts.unshift(
      make("p", "", `${counted(missing, "texture is", "textures are")} missing. ${advice}`),
    );
  }
  fill(
    element("problems"),
    parts.length > 0 ? parts : [make("p", "quiet", "There are no warnings.")],
  );

  Object.assign(element("verdict"), { textContent: verdicts[level.seal], className: level.seal });
  element("leak").hidden = !level.leak;
  const count = level.diagnostics.length;
  Object.assign(element("badge"), {
    textContent: String(count),
    hidden: count === 0,
    title: counted(count, "problem"),
  });
}

export function listEntities(entities: LevelEntity[]): void {
  const options = entities.map(({ classname, line, properties }, i) => {
    const name = properties.targetname ?? properties.name ?? "";
    return new Option(`${`${classname} ${name}`.slice(0, 60)} (line ${line})`, String(i));
  });
  fill(element("entities"), [new Option("Click on one, or choose here", ""), ...options]);
}

export function showEntity(index: number | null, entity: LevelEntity | undefined, face = ""): void {
  element("entities", HTMLSelectElement).value = String(index ?? "");
  element("go", HTMLButtonElement).disabled = !entity || entity.classname === "worldspawn";
  element("face").textContent = face;
  const properties = Object.entries(entity?.properties ?? {});
  fill(
    element("properties"),
    properties.flatMap(([key, value]) => [make("dt", "", key), make("dd", "", value)]),
  );
}

export function showSummary(name: string, level: Opened): void {
  const batches = level.models.flatMap((model) => model.batches);
  const message = level.entities.find(({ classname }) => classname === "worldspawn")?.properties
    .message;
  document.title = `${name} · quakemap`;
  element("title").textContent = message ? `${name} · ${message}` : name;
  element("summary").textContent = [
    counted(level.brushCount, "brush", "brushes"),
    ...(level.patchCount > 0 ? [counted(level.patchCount, "patch", "patches")] : []),
    counted(level.entities.length, "entity", "entities"),
    counted(
      batches.reduce((sum, batch) => sum + batch.sources.length, 0),
      "triangle",
    ),
    level.dialect,
    `built in ${Math.round(level.milliseconds)} ms`,
  ].join(" · ");
}
