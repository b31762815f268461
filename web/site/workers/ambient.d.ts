/** The build makes one worker for each device, with this name bound to that device's module. */
declare module "wasm-solver" {
  export default function init(options: { module_or_path: BufferSource }): Promise<{ memory: WebAssembly.Memory }>;
  export class Engine {
    static load(bundle: Uint8Array): Promise<Engine>;
    solve(text: string): Promise<string>;
    inspect(text: string): Promise<string>;
    encode(text: string): Promise<number>;
    probe(): Promise<Float32Array>;
  }
}

interface GpuDevice {
  lost: Promise<{ message: string }>;
}
declare const GPUAdapter:
  { prototype: { requestDevice: (this: unknown, descriptor?: unknown) => Promise<GpuDevice> } } | undefined;

/** Every file that the service worker answers for. `optional` ones are kept only once a page has loaded them. */
declare const SITE: { version: string; files: { path: string; key: string; sha256: string; optional: boolean }[] };
