/** A solver: runs calls in order on one engine, chooses that engine's device, and replaces it when it dies. */

import { messageOf } from "../lib/errors";
import { stored } from "../lib/storage";
import type { Inspection, Measurement, Result, Solver, SolverOptions } from "../storysum";
import { words } from "../wording";
import { Engine } from "./engine";
import type { Files } from "./files";
import type { Request } from "./protocol";
import { findAdapter, solveTime, startTested } from "./webgpu";

/** Leaves the page time to draw its first answer, and to keep its offline copy, before WebGPU is tried. */
const RACE_DELAY_MS = 1500;

/** The build on which WebGPU last lost here, so that a slow GPU is not loaded again on every visit. */
const lostRace = stored("webgpu-lost", (value): value is string => typeof value === "string");

export async function openSolver(files: Files, { device = "auto", onProgress }: SolverOptions = {}): Promise<Solver> {
  if (!["auto", "cpu", "webgpu"].includes(device)) throw new TypeError(words.errors.badDevice(device));
  let engine = await Engine.start(files, "cpu", onProgress);
  let queue: Promise<unknown> = Promise.resolve();
  let fallbackReason: string | undefined;
  let raced = device !== "auto" || files.base === undefined;
  let disposed = false;

  function inTurn<T>(task: () => T | Promise<T>): Promise<T> {
    const done = queue.then(task);
    queue = done.catch(() => undefined);
    return done;
  }

  function use(next: Engine): void {
    engine.stop();
    engine = next;
    if (disposed) next.stop();
  }

  async function attempt<T>(request: Request): Promise<T> {
    if (disposed) throw new Error(words.errors.disposed);
    if (engine.failure !== undefined) {
      if (engine.device === "webgpu") fallbackReason = engine.failure;
      use(await Engine.start(files, "cpu"));
    }
    return engine.call<T>(request);
  }

  /** The second attempt is on a fresh CPU engine. */
  const call = <T>(request: Request) => inTurn(() => attempt<T>(request).catch(() => attempt<T>(request)));

  async function ask<T>(method: "solve" | "inspect" | "measure", text: string): Promise<T> {
    if (typeof text !== "string") throw new TypeError(words.errors.notText);
    const answer = await call<T>({ method, text });
    if (!raced) setTimeout(() => void race().catch(giveUpWebGpu), RACE_DELAY_MS);
    raced = true;
    return answer;
  }

  const testedWebGpu = async () => startTested(files, await call<Float32Array>({ method: "probe" }));
  const giveUpWebGpu = (error: unknown) => void (fallbackReason = messageOf(error));

  /** Runs beside the CPU engine, which goes on answering. */
  async function race(): Promise<void> {
    if (lostRace.read() === BUILD.id || navigator.connection?.saveData || !navigator.onLine) return;
    const adapter = await findAdapter();
    if (!adapter || adapter.software) return;
    // Noted beforehand, so that a driver that takes the tab down gets no second chance.
    lostRace.write(BUILD.id);
    const rival = await testedWebGpu();
    try {
      const theirs = await solveTime((text) => rival.call({ method: "measure", text }));
      if (theirs >= (await solveTime((text) => call({ method: "measure", text })))) return;
      await inTurn(() => use(rival));
      lostRace.clear();
    } finally {
      if (engine !== rival) rival.stop();
    }
  }

  if (device === "webgpu") {
    if (await findAdapter()) await testedWebGpu().then(use, giveUpWebGpu);
    else fallbackReason = words.errors.noAdapter;
  }

  return {
    get device() {
      return engine.failure === undefined ? engine.device : "cpu";
    },
    get fallbackReason() {
      return fallbackReason;
    },
    solve: (text) => ask<Result>("solve", text),
    inspect: (text) => ask<Inspection>("inspect", text),
    measure: (text) => ask<Measurement>("measure", text),
    dispose() {
      disposed = true;
      engine.stop();
    },
  };
}
