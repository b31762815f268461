/** What an address holds after its `#`, which a browser never sends to the server. */

import type { Mode, Theme } from "../storysum";

const VERSION = 1;
const KEYS = ["q", "answer", "mode", "theme", "lang", "view", "set", "v"] as const;

export type Link = Partial<Record<(typeof KEYS)[number], string>>;

/** Not URLSearchParams: in a typed link, the + of "3+4" and the & of "Tom & Ann" are part of the problem. */
export function readLink(fragment: string): Link {
  const link: Link = {};
  for (const part of fragment.replace(/^#/, "").split(new RegExp(`&(?=(?:${KEYS.join("|")})=)`))) {
    const key = KEYS.find((name) => part.startsWith(`${name}=`));
    if (key) link[key] = decode(part.slice(key.length + 1));
  }
  return link;
}

/** Leaves a stray %, as in "15% off", as it is. */
function decode(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (byte) => parseInt(byte, 16))),
  );
}

/** A link that names no version is of the first. */
export const isNewer = (link: Link) => Number(link.v ?? 1) > VERSION;

export function writeLink(link: Link): string {
  // The round trip mends half a surrogate pair, on which encodeURIComponent throws.
  const encode = (text: string) => encodeURIComponent(new TextDecoder().decode(new TextEncoder().encode(text)));
  const versioned: Link = { ...link, v: String(VERSION) };
  return `#${KEYS.flatMap((key) => (versioned[key] ? `${key}=${encode(versioned[key])}` : [])).join("&")}`;
}

export const shareable = (link: Link) => location.href.replace(/#.*/s, "") + writeLink(link);

export const asMode = (text?: string | null): Mode => (text === "try" || text === "hints" ? text : "solve");
export const asTheme = (text?: string | null): Theme => (text === "light" || text === "dark" ? text : "auto");
