/// <reference lib="esnext.disposable" preserve="true" />

const forgotten = new FinalizationRegistry<() => void>((release) => {
  release();
});

/**
 * An object that holds WebAssembly memory. Call free() when you are done, or declare it with
 * `using`; otherwise the garbage collector frees it, but late. Handles may be freed in any order,
 * and the arrays and objects that they have returned stay valid.
 */
export abstract class Handle implements Disposable {
  #address: number;
  readonly #release: () => void;

  /** @internal `free` must not refer to the handle, or that would never be collected. */
  constructor(address: number, free: (address: number) => void) {
    this.#address = address;
    this.#release = free.bind(undefined, address);
    forgotten.register(this, this.#release, this);
  }

  /** @internal */
  get address(): number {
    if (this.#address === 0) throw new Error("quakemap: this object has been freed");
    return this.#address;
  }

  /** Releases the memory. A second call does nothing, and any use that needs the memory throws. */
  free(): void {
    if (this.#address === 0) return;
    this.#address = 0;
    forgotten.unregister(this);
    this.#release();
  }

  /** Calls free() at the end of a `using` declaration's scope. */
  [Symbol.dispose](): void {
    this.free();
  }
}
