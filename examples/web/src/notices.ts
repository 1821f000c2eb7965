// What floats over the level: progress, and why a file was refused.

import { element, make } from "./dom.js";
import { describeProblem } from "./panel.js";
import type { Refusal } from "./worker/worker.js";

/** Without `done`, from 0 to 1, the bar shows only that there is work. */
export function showProgress(text: string, done?: number): void {
  const label = element("status-text");
  if (label.textContent !== text) label.textContent = text;
  const bar = element("progress", HTMLProgressElement);
  if (done === undefined) bar.removeAttribute("value");
  else bar.value = done;
  element("status").hidden = false;
}

export function hideProgress(): void {
  element("status").hidden = true;
}

export function showAlert(title: string, { refused, diagnostics }: Refusal, afterword = ""): void {
  const errors = diagnostics.filter(({ severity }) => severity === "error").slice(0, 3);
  element("alert-title").textContent = title;
  element("alert-body").replaceChildren(
    ...(refused ? [make("p", "", refused)] : []),
    ...errors.map((error) => describeProblem(error)),
    ...(afterword ? [make("p", "quiet", afterword)] : []),
  );
  element("alert").hidden = false;
}

export function hideAlert(): void {
  element("alert").hidden = true;
}

export function toRefusal(error: unknown): Refusal {
  return { refused: error instanceof Error ? error.message : String(error), diagnostics: [] };
}
