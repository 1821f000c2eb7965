// The C API's conventions, turned into values and errors.

import { MapError, type Diagnostic } from "../diagnostic.js";
import { QM_FAILED, QM_OK, QM_OUT_OF_MEMORY, QM_OUT_OF_RANGE, type Structs } from "./abi.js";
import { c } from "./instance.js";
import { allocate, copyOf, put, read, scoped, takeBack, textAt, times, view } from "./memory.js";

export function check(status: number): void {
  if (status === QM_OK) return;
  const Kind = status === QM_OUT_OF_RANGE || status === QM_OUT_OF_MEMORY ? RangeError : Error;
  throw new Kind(`quakemap: ${textAt(c.qm_status_name(status))}`);
}

export function orNull(index: number): number | null {
  return index === 0xffffffff ? null : index;
}

/** The name for one of the header's numbered constants. */
export function nameOf<const T>(names: readonly T[], constant: number): T {
  const name = names[constant];
  if (name === undefined) throw new RangeError("quakemap: the module is of another release");
  return name;
}

/** The struct that `call` fills. */
export function get<T extends keyof Structs>(type: T, call: (out: number) => number): Structs[T] {
  return scoped(() => {
    const out = put(type, {});
    check(call(out));
    return read(type, out);
  });
}

/** The 32-bit number that `call` sets. */
export function getNumber(call: (out: number) => number): number {
  return scoped(() => {
    const out = allocate(4);
    check(call(out));
    return view().getUint32(out, true);
  });
}

/** The bytes from a call that only counts them if it is given no room. */
export function getBytes(
  call: (bytes: number, capacity: number, length: number) => number,
): Uint8Array<ArrayBuffer> {
  const length = getNumber((out) => call(0, 0, out));
  return scoped(() => {
    const bytes = allocate(length);
    check(call(bytes, length, allocate(4)));
    return copyOf(Uint8Array, bytes, length);
  });
}

function takeDiagnostics(list: number): Diagnostic[] {
  const diagnostics = times(c.qm_diagnostics_count(list), (i): Diagnostic => {
    const item = get("qm_diagnostic", (out) => c.qm_diagnostics_get(list, i, out));
    return {
      code: item.code,
      severity: item.is_error ? "error" : "warning",
      message: item.message,
      file: item.file,
      line: item.line,
      column: item.column,
      entity: orNull(item.entity),
      brush: orNull(item.brush),
      face: orNull(item.face),
      report: item.report,
    };
  });
  c.qm_diagnostics_free(list);
  return diagnostics;
}

let pending: { error: unknown } | undefined;

/**
 * Runs a user's callback. What it throws must not unwind the module's frames, so this gives 0, and
 * create() throws it once they have returned.
 */
export function guarded(work: () => number): number {
  try {
    return pending ? 0 : work();
  } catch (error) {
    pending = { error };
    return 0;
  }
}

/** A new handle, and the warnings that came with it. */
export interface Created {
  address: number;
  diagnostics: Diagnostic[];
}

export function create(
  call: (handle: number, diagnostics: number) => number,
  free: (address: number) => void,
): Created {
  return scoped(() => {
    const out = allocate(8);
    const status = call(out, out + 4);
    takeBack();
    const address = view().getUint32(out, true);
    const diagnostics = takeDiagnostics(view().getUint32(out + 4, true));
    if (pending) {
      const { error } = pending;
      pending = undefined;
      free(address);
      throw error;
    }
    if (status === QM_FAILED) throw new MapError(diagnostics);
    check(status);
    return { address, diagnostics };
  });
}

/** Lends a handle to `work`, and then frees it. */
export function borrow<T>(
  call: (handle: number, diagnostics: number) => number,
  free: (address: number) => void,
  work: (created: Created) => T,
): T {
  const created = create(call, free);
  try {
    return work(created);
  } finally {
    free(created.address);
  }
}
