import { wrap } from "comlink";
import type { Service } from "./worker/worker.js";

/** A worker of the page. */
export class LevelWorker {
  readonly #worker = new Worker(new URL("./worker/worker.ts", import.meta.url), { type: "module" });
  readonly #failure = new Promise<never>((_, reject) => {
    this.#worker.onerror = (event) => {
      reject(new Error(event.message || "The page's worker could not start."));
    };
  });
  readonly call = wrap<Service>(this.#worker);

  /** The answer, unless the worker fails before it comes. */
  watch<T extends Promise<unknown>>(answer: T): Promise<Awaited<T>> {
    return Promise.race([answer, this.#failure]);
  }

  /** Frees all its memory. Calls that are under way never return. */
  stop(): void {
    this.#worker.terminate();
  }
}
