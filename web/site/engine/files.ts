/** Where the large files come from: the site, by way of the cache, or the page itself. */

import { words } from "../wording";
import { cacheName } from "./cache-name";

export type FileName = "cpuWorker" | "cpuWasm" | "webgpuWorker" | "webgpuWasm" | "classroomWasm" | "model";

export interface Files {
  /** The site's address, or none for the single file. */
  base: string | undefined;
  read(name: FileName, onBytes?: (count: number) => void): Promise<Blob>;
  /** Settles when what has been read is in the cache. */
  kept(): Promise<unknown>;
}

function collect(stream: ReadableStream<Uint8Array>, onBytes?: (count: number) => void): Promise<Blob> {
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      onBytes?.(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(stream.pipeThrough(counter)).blob();
}

export function siteFiles(anyAddress: string): Files {
  const base = new URL(".", anyAddress).href;
  let keeping: Promise<unknown> = Promise.resolve();
  // Reading `caches` throws in a sandboxed frame, and it is missing on plain HTTP.
  const opening = (async () => caches.open(cacheName(base)))().catch(() => undefined);

  async function keep(cache: Cache, url: string, sha256: string, file: Blob): Promise<void> {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
    if (btoa(String.fromCharCode(...digest)) !== sha256) return;
    await cache.put(url, new Response(file));
    // Where no service worker tidies up, as on a site that embeds us, each new model would pile on the last.
    if (navigator.serviceWorker?.controller?.scriptURL.startsWith(base)) return;
    const unhashed = (address: string) => address.replace(/-\w+(\.\w+)$/, "$1");
    const older = (await cache.keys()).filter((other) => other.url !== url && unhashed(other.url) === unhashed(url));
    await Promise.all(older.map((request) => cache.delete(request)));
  }

  async function read(name: FileName, onBytes?: (count: number) => void): Promise<Blob> {
    const { path, sha256 } = BUILD.files[name];
    const url = new URL(path, base).href;
    const unreachable = (cause: unknown) => {
      throw new Error(new URL(url).origin === origin ? words.errors.network : words.errors.crossOrigin, { cause });
    };
    const cache = await opening;
    const cached = await cache?.match(url).catch(() => undefined);
    const response = cached ?? (await fetch(url).catch(unreachable));
    if (!response.ok || !response.body) throw new Error(words.errors.missing(path, response.status));
    const file = await collect(response.body, onBytes).catch(unreachable);
    // A full disk costs only the offline copy.
    if (cache && !cached) keeping = Promise.allSettled([keeping, keep(cache, url, sha256, file)]);
    return file;
  }

  return { base, read, kept: () => keeping };
}

/** Base64 characters decoded at a time: a multiple of 4, and few enough that typing does not stall. */
const SLICE = 1 << 20;

/** The single file holds each file gzipped, as base64, in a data block. */
export function embeddedFiles(): Files {
  async function read(name: FileName, onBytes?: (count: number) => void): Promise<Blob> {
    if (document.readyState === "loading") {
      await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
    }
    const text = document.querySelector(`script[data-file="${name}"]`)?.textContent ?? "";
    let at = 0;
    const packed = new ReadableStream<BufferSource>({
      pull(next) {
        if (at >= text.length) return next.close();
        const binary = atob(text.slice(at, (at += SLICE)));
        const bytes = new Uint8Array(binary.length);
        for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
        next.enqueue(bytes);
      },
    });
    return collect(packed.pipeThrough(new DecompressionStream("gzip")), onBytes).catch((cause: unknown) => {
      throw new Error(words.errors.damagedCopy, { cause });
    });
  }
  return { base: undefined, read, kept: () => Promise.resolve() };
}
