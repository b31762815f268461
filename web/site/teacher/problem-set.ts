/** A problem set, and its form in a link. */

import { words } from "../wording";

export interface Item {
  text: string;
  /** The teacher's answer, or "". The model's answer gets here only when the teacher accepts it. */
  key: string;
}

export interface ProblemSet {
  title: string;
  items: Item[];
}

export const MOST_PROBLEMS = 300;

const VERSION = 1;
/** A short link can unpack to gigabytes. */
const MOST_BYTES = 2_000_000;

export function isProblemSet(value: unknown): value is ProblemSet {
  const { title, items } = (value ?? {}) as Partial<Record<keyof ProblemSet, unknown>>;
  const isItem = (item: Partial<Item> | null) => typeof item?.text === "string" && typeof item.key === "string";
  return typeof title === "string" && Array.isArray(items) && items.length <= MOST_PROBLEMS && items.every(isItem);
}

/** The version, a dot, and the set as deflated JSON in URL-safe base64. */
export async function pack(set: ProblemSet): Promise<string> {
  const stream = new Blob([JSON.stringify(set)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function inflate(base64: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) =>
      (size += chunk.length) > MOST_BYTES ? next.error(new RangeError()) : next.enqueue(chunk),
  });
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).json();
}

export async function unpack(packed: string): Promise<ProblemSet> {
  const [version, base64 = ""] = packed.split(".");
  if (Number(version) > VERSION) throw new Error(words.errors.newerLink);
  const set = await inflate(base64).catch(() => undefined);
  if (!isProblemSet(set) || set.items.length === 0) throw new Error(words.errors.brokenLink);
  return set;
}
