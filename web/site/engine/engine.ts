/** The page's end of one engine worker. */

import type { Device, Progress } from "../storysum";
import { words } from "../wording";
import type { Files } from "./files";
import type { Reply, Request } from "./protocol";

/** A worker that the system killed says nothing. A software GPU really does take minutes. */
const PATIENCE_MS: Record<Device, number> = { cpu: 120_000, webgpu: 900_000 };

/** The smallest module that uses SIMD. */
const SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
];

export class Engine {
  #pending: ((reply: Reply) => void) | undefined;
  #failure: string | undefined;
  readonly #worker: Worker;
  readonly #script: string;

  private constructor(
    readonly device: Device,
    script: Blob,
  ) {
    // A classic worker from a blob is the one kind that starts across origins, in a sandbox and from file://.
    this.#script = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#worker = new Worker(this.#script, { name: `storysum-${device}` });
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) =>
      "error" in data ? this.stop(data.error) : this.#pending?.(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(words.errors.stopped);
    };
  }

  static async start(files: Files, device: Device, onProgress?: (progress: Progress) => void): Promise<Engine> {
    if (typeof WebAssembly === "undefined" || !WebAssembly.validate(new Uint8Array(SIMD))) {
      throw new Error(words.errors.oldBrowser);
    }
    const names = [`${device}Worker`, `${device}Wasm`, "model"] as const;
    const total = names.reduce((sum, name) => sum + BUILD.files[name].size, 0);
    let loaded = 0;
    const count = (bytes: number) => onProgress?.({ loaded: Math.min((loaded += bytes), total), total });
    const read = (name: (typeof names)[number]) => files.read(name, count);
    const buffer = async (name: (typeof names)[number]) => (await read(name)).arrayBuffer();
    const [script, wasm, model] = await Promise.all([read(names[0]), buffer(names[1]), buffer(names[2])]);
    const engine = new Engine(device, script);
    await engine.call({ method: "load", wasm, model }, [wasm, model]);
    return engine;
  }

  /** Why the engine stopped. After any error its memory may be corrupt, so it is never used again. */
  get failure(): string | undefined {
    return this.#failure;
  }

  async call<T>(request: Request, transfer: Transferable[] = []): Promise<T> {
    if (this.#failure !== undefined) throw new Error(this.#failure);
    const watchdog = setTimeout(() => this.stop(words.errors.stopped), PATIENCE_MS[this.device]);
    const reply = await new Promise<Reply>((resolve) => {
      this.#pending = resolve;
      this.#worker.postMessage(request, transfer);
    });
    clearTimeout(watchdog);
    if ("error" in reply) throw new Error(reply.error);
    return reply.value as T;
  }

  stop(reason: string = words.errors.disposed): void {
    this.#failure ??= reason;
    this.#worker.terminate();
    URL.revokeObjectURL(this.#script);
    this.#pending?.({ error: reason });
  }
}
