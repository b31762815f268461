/** Reading a typed answer exactly, so that 1/2, 0.5 and 50% are one number. */

export interface Typed {
  top: bigint;
  bottom: bigint;
  /** Digits after the decimal point. */
  places: number;
  /** Whether it ended in a percent sign, which `top` and `bottom` leave out. */
  percent: boolean;
}

const LONGEST = 400;
const ANSWER =
  /^(?:[a-z]\s*=\s*)?(?<before>-?)\s*\p{Sc}?\s*(?<after>-?)\s*(?<number>[\d.,/ ]*\d)\s*(?<percent>%|per ?cent\b)?(?<unit>\D*)$/iu;
/** These would change the number, so they cannot be passed over as a unit is. */
const NOT_A_UNIT = /\b(hundred|thousand|million|billion|dozen|hal[fv]|third|quarter|fourth|fifth)|[-+*×÷=^]\s*$/i;

export function readNumber(text: string): Typed | undefined {
  const plain = text
    .replace(/[²³]/g, "")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/\s*[/⁄:]\s*/g, "/")
    .replace(/\s+/g, " ")
    .trim();
  const parts = plain.length <= LONGEST ? ANSWER.exec(plain)?.groups : undefined;
  if (!parts || NOT_A_UNIT.test(parts.unit ?? "")) return undefined;
  const size = unsigned(parts.number ?? "");
  if (!size || size.bottom === 0n) return undefined;
  return { ...size, top: parts.before || parts.after ? -size.top : size.top, percent: Boolean(parts.percent) };
}

function unsigned(number: string): Omit<Typed, "percent"> | undefined {
  const [, whole = "0", top, bottom] = /^(?:(\d+) )?(\d+)\/(\d+)$/.exec(number) ?? [];
  if (top && bottom) return { top: BigInt(whole) * BigInt(bottom) + BigInt(top), bottom: BigInt(bottom), places: 0 };
  const grouped = /^[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$/.test(number);
  const digits = /^(\d*)(?:[.,](\d+))?$/.exec(grouped ? number.replace(/[, ]/g, "") : number);
  if (!digits) return undefined;
  const places = digits[2]?.length ?? 0;
  return { top: BigInt(`${digits[1] ?? ""}${digits[2] ?? ""}`), bottom: 10n ** BigInt(places), places };
}

const share = (number: Typed): Typed => (number.percent ? { ...number, bottom: number.bottom * 100n } : number);
const equal = (a: Typed, b: Typed) => a.top * b.bottom === b.top * a.bottom;

/** Whether `given` is `wanted` rounded to two places or more. */
function rounds(given: Typed, wanted: Typed): boolean {
  const gap = given.top * wanted.bottom - wanted.top * given.bottom;
  return given.places >= 2 && 2n * (gap < 0n ? -gap : gap) <= wanted.bottom;
}

export function compare(given: Typed, wanted: Typed): "equal" | "rounded" | "different" {
  const pairs: [Typed, Typed][] = [[share(given), share(wanted)]];
  // Asked for a percentage, a student may well leave the sign out.
  if (wanted.percent) pairs.push([given, wanted]);
  if (pairs.some(([a, b]) => equal(a, b))) return "equal";
  return pairs.some(([a, b]) => rounds(a, b)) ? "rounded" : "different";
}
