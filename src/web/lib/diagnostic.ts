/** A problem in a map or one of a game's files. Its texts have no control characters. */
export interface Diagnostic {
  /** Stable, such as "open-brush". */
  code: string;
  severity: "error" | "warning";
  /** For a mapper to read. The wording may change between releases. */
  message: string;
  file: string;
  /** From 1, or 0 if the problem has no place. */
  line: number;
  /** From 1, in bytes, or 0 if the problem has no place. */
  column: number;
  /** An index in QuakeMap.entities. */
  entity: number | null;
  /** An index among that entity's brushes. */
  brush: number | null;
  /** An index among that brush's faces. */
  face: number | null;
  /** As a compiler prints it: one line, and then the source line with a caret under it. */
  report: string;
}

/** Input that cannot be used. Its message and fields are those of the first error. */
export class MapError extends Error {
  override readonly name = "MapError";
  /** Stable, such as "unexpected-end". */
  readonly code: string;
  readonly file: string;
  /** From 1, or 0 if the error has no place. */
  readonly line: number;
  /** From 1, or 0 if the error has no place. */
  readonly column: number;
  /** Every error and warning. */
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
