/** Runs the WebAssembly engine off the page's thread. It fetches nothing, so it also works from a blob or a file. */

import init, { Engine } from "wasm-solver";
import type { Reply, Request } from "../engine/protocol";

let loaded: { engine: Engine; memory: WebAssembly.Memory } | undefined;

async function answer(request: Request): Promise<unknown> {
  if (request.method === "load") {
    const { memory } = await init({ module_or_path: request.wasm });
    loaded = { engine: await Engine.load(new Uint8Array(request.model)), memory };
    return undefined;
  }
  if (!loaded) throw new Error("no model is loaded");
  const { engine, memory } = loaded;
  switch (request.method) {
    case "probe":
      return engine.probe();
    case "solve":
    case "inspect":
      return JSON.parse(await engine[request.method](request.text));
    case "measure": {
      const start = performance.now();
      const tokens = await engine.encode(request.text);
      const encoded = performance.now();
      await engine.solve(request.text);
      const solveMs = performance.now() - encoded;
      return { tokens, encodeMs: encoded - start, solveMs, memoryBytes: memory.buffer.byteLength };
    }
  }
}

const reply = (message: Reply) => postMessage(message);
const fail = (error: unknown) => reply({ error: error instanceof Error ? error.message : String(error) });

onmessage = (event: MessageEvent<Request>) => void answer(event.data).then((value) => reply({ value }), fail);
// A Rust panic inside a future leaves its promise pending, and surfaces only here or as the worker's error event.
onunhandledrejection = (event) => fail(event.reason);

// A lost device raises no error: its reads never finish, or give zeros.
if (typeof GPUAdapter !== "undefined") {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    void device.lost.then(({ message }) => fail(message || "the device was lost"));
    return device;
  };
}
