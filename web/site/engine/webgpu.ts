/** Whether WebGPU is there, right and worth it. */

import type { Measurement } from "../storysum";
import { words } from "../wording";
import { Engine } from "./engine";
import type { Files } from "./files";

/** Of the largest output. The CPU path rounds to 16 bits; a broken shader is off by far more. */
const TOLERANCE = 0.02;

/** About 48 tokens, the length of a typical problem. */
export const SAMPLE =
  "A baker made 48 rolls on Monday and 36 rolls on Tuesday. She packed them into bags with 6 rolls in each bag, " +
  "and then sold 9 of the bags at the market. How many bags of rolls does the baker have left?";

export async function findAdapter(): Promise<{ name: string; software: boolean } | undefined> {
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  if (!adapter) return undefined;
  const { info } = adapter;
  const name = [info?.vendor, info?.architecture, info?.description].filter(Boolean).join(" ");
  const fallback = info?.isFallbackAdapter ?? adapter.isFallbackAdapter ?? false;
  return { name, software: fallback || /swiftshader|llvmpipe|lavapipe|basic render/i.test(name) };
}

/** A shader that fails validation can give wrong numbers and no error, so the engine must first match `expected`. */
export async function startTested(files: Files, expected: Float32Array): Promise<Engine> {
  const engine = await Engine.start(files, "webgpu");
  const got = await engine.call<Float32Array>({ method: "probe" });
  const allowed = TOLERANCE * expected.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  // Written so that a NaN fails.
  if (got.length === expected.length && expected.every((value, at) => Math.abs(value - (got[at] ?? NaN)) <= allowed)) {
    return engine;
  }
  engine.stop();
  throw new Error(words.errors.selfTest);
}

/** The best of three solves; the first also compiles shaders. */
export async function solveTime(measure: (text: string) => Promise<Measurement>): Promise<number> {
  let best = Infinity;
  for (let round = 0; round < 3; round++) best = Math.min(best, (await measure(SAMPLE)).solveMs);
  return best;
}
