/** A set on paper and as a spreadsheet. */

import { type Child, h } from "../lib/dom";
import { agrees, amountText, keyText } from "../panel/amount";
import { words } from "../wording";
import type { Review } from "./review";

const text = words.handout;

/** While a sheet is in the document, the print styles hide everything else. */
function print(...content: Child[]): void {
  document.querySelector(".sheet")?.remove();
  const sheet = h("div", { class: "sheet" }, content);
  document.body.append(sheet);
  // Not on `afterprint`, which some phones send before they have laid the sheet out.
  addEventListener("hashchange", () => sheet.remove(), { once: true });
  window.print();
}

export function printWorksheet(title: string, reviews: Review[]): void {
  const blank = (label: string) => h("span", { class: "blank" }, label);
  print(
    h("h1", {}, title),
    h("p", { class: "row" }, blank(text.name), blank(text.date)),
    h(
      "ol",
      {},
      reviews.map(({ item }) => h("li", {}, h("p", {}, item.text), h("p", { class: "room" }, blank(text.answer)))),
    ),
  );
}

function keyLine({ item, answer }: Review): Child {
  if (item.key) return [h("strong", {}, item.key), answer && agrees(answer, item.key) && ` (${answer.equation})`];
  return answer
    ? [h("strong", {}, amountText(answer.display)), ` (${answer.equation}) ${text.unchecked}`]
    : text.noAnswer;
}

export function printKey(title: string, reviews: Review[]): void {
  print(
    h("h1", {}, text.keyTitle(title)),
    h(
      "ol",
      {},
      reviews.map((review) => h("li", {}, h("p", {}, review.item.text), h("p", {}, keyLine(review)))),
    ),
  );
}

/** The first columns are named so that the file opens here again. */
export const table = (reviews: Review[]): string[][] => [
  ["Problem", "Answer", ...text.modelColumns],
  ...reviews.map(({ item, answer, result }) => [
    item.text,
    item.key,
    answer ? keyText(answer) : "",
    answer?.equation ?? "",
    result?.status ?? "",
  ]),
];

export function saveCsv(title: string, csv: string): void {
  // Without a byte-order mark Excel does not read UTF-8.
  const href = URL.createObjectURL(new Blob([csv.startsWith("\ufeff") ? "" : "\ufeff", csv], { type: "text/csv" }));
  h("a", { href, download: `${title}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
