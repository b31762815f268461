/** The widget as a whole document, for an `<iframe>`. It follows the address's fragment. */

import type { SharedSolver } from "../engine/shared-solver";
import { fill, h } from "../lib/dom";
import { asMode, asTheme, isNewer, readLink } from "../lib/link";
import { wordsFor } from "../wording";
import { Panel } from "./panel";

export function startFrame(root: HTMLElement, solver: SharedSolver): void {
  const main = root.appendChild(h("main", { class: "widget framed" }));
  function draw(): void {
    const link = readLink(location.hash);
    const words = wordsFor(link.lang);
    const mode = asMode(link.mode);
    document.documentElement.lang = words.language;
    document.documentElement.dataset.theme = asTheme(link.theme);
    const panel = new Panel({ solver, words, mode, editable: !link.q });
    const content = isNewer(link) ? h("p", { class: "warning" }, words.errors.newerLink) : panel.element;
    fill(main, h("h1", { class: "unseen" }, words.name), content);
    if (link.q && !isNewer(link)) void panel.solve({ problem: link.q, mode, key: link.answer });
  }
  addEventListener("hashchange", draw);
  draw();
}
