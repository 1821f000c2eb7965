/** An error or warning about a map or a game file. Its strings are safe to print. */
export interface Diagnostic {
  /** An identifier that is stable between releases, such as "open-brush". */
  code: string;
  /** After a warning the work went on. After an error the result is missing or incomplete. */
  severity: "error" | "warning";
  /** The text for a mapper. Its wording may change between releases. */
  message: string;
  /** The name of the file that has the problem. */
  file: string;
  /** The line number from 1, or 0 if there is no location. */
  line: number;
  /** The column in bytes from 1, or 0 if there is no location. */
  column: number;
  /** The index in QuakeMap.entities, or null. */
  entity: number | null;
  /** The index among the brushes of `entity`, or null. */
  brush: number | null;
  /** The index among the faces of `brush`, or null. */
  face: number | null;
  /** The diagnostic as a compiler prints one, with the source line and a caret. */
  report: string;
}

/** Thrown for input that cannot be used. Its message and fields describe the first error. */
export class MapError extends Error {
  override readonly name = "MapError";
  /** An identifier that is stable between releases, such as "unexpected-end". */
  readonly code: string;
  /** The name of the file that has the error. */
  readonly file: string;
  /** The line number from 1, or 0 if there is no location. */
  readonly line: number;
  /** The column in bytes from 1, or 0 if there is no location. */
  readonly column: number;
  /** Every error and warning from the call that failed. */
  readonly diagnostics: Diagnostic[];

  /** @internal */
  constructor(diagnostics: Diagnostic[]) {
    const first = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
    super(first?.report.trimEnd());
    this.code = first?.code ?? "";
    this.file = first?.file ?? "";
    this.line = first?.line ?? 0;
    this.column = first?.column ?? 0;
    this.diagnostics = diagnostics;
  }
}

/** @internal A problem with a whole file. */
export function fileProblem(
  severity: Diagnostic["severity"],
  code: string,
  name: string,
  text: string,
): Diagnostic {
  const [file = "", message = ""] = [name, text].map((it) => it.replace(/\p{Cc}/gu, "?"));
  const report = `${file}: ${severity}: ${message} [${code}]\n`;
  const nowhere = { line: 0, column: 0, entity: null, brush: null, face: null };
  return { code, severity, message, file, ...nowhere, report };
}
