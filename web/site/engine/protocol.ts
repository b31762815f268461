/** Messages between a page and its engine worker. One request is in flight at a time. */

export type Request =
  | { method: "load"; wasm: ArrayBuffer; model: ArrayBuffer }
  | { method: "solve" | "inspect" | "measure"; text: string }
  | { method: "probe" };

/** An error may also come unasked, when the engine dies between requests. */
export type Reply = { value: unknown } | { error: string };
