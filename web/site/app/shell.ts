/** The app around its views: navigation, the theme, and the offline copy. */

import type { Files } from "../engine/files";
import { shareSolver } from "../engine/shared-solver";
import { button, field, fill, h, select } from "../lib/dom";
import { messageOf } from "../lib/errors";
import { asTheme, isNewer, readLink, writeLink } from "../lib/link";
import { stored } from "../lib/storage";
import { stopSpeaking } from "../panel/speech";
import { words } from "../wording";
import { brand } from "./brand";
import { offlineStatus } from "./offline";
import { solveView } from "./solve";
import { type Context, intro, type View } from "./view";

/** Only the first is needed for an answer; the others load when they are opened. */
const VIEWS = {
  solve: (context: Context) => Promise.resolve(solveView(context)),
  sets: async (context: Context) => (await import("../teacher/sets")).setsView(context),
  embed: async (context: Context) => (await import("../teacher/snippet")).snippetView(context),
  how: async (context: Context) => (await import("../how/how")).howView(context),
};
type ViewName = keyof typeof VIEWS;
const NAMES = Object.keys(VIEWS) as ViewName[];

const theme = stored("theme", (value): value is string => typeof value === "string");

function themeChooser(): HTMLElement {
  const chooser = select(words.themes);
  const apply = () => (document.documentElement.dataset.theme = chooser.value);
  chooser.value = asTheme(readLink(location.hash).theme ?? theme.read());
  chooser.addEventListener("change", () => theme.write(apply()));
  apply();
  return field(words.shell.theme, chooser);
}

async function open(name: ViewName, context: Context): Promise<View> {
  try {
    if (isNewer(context.link)) throw new Error(words.errors.newerLink);
    const { set } = context.link;
    return await (set ? (await import("../teacher/assignment")).assignmentView(context, set) : VIEWS[name](context));
  } catch (error) {
    // A failed import is a TypeError whose text helps nobody.
    const message = error instanceof TypeError ? words.errors.network : messageOf(error);
    const retry = button(words.errors.retry, () => location.reload());
    return { title: words.errors.title, element: h("div", {}, intro(words.errors.title, message), retry) };
  }
}

export function startApp(root: HTMLElement, files: Files): void {
  let onLoad: (() => void) | undefined;
  const modelLoaded = new Promise<void>((resolve) => (onLoad = resolve));
  const solver = shareSolver(files, onLoad);
  const offline = offlineStatus(files);
  const main = h("main");
  const tabs = NAMES.map((name) => h("a", { href: writeLink({ view: name }) }, words.shell.views[name]));
  fill(
    root,
    h("header", { class: "top" }, brand(writeLink({ view: "solve" })), h("nav", {}, tabs)),
    main,
    h(
      "footer",
      {},
      h("div", {}, h("p", {}, words.shell.privacy), offline.element),
      files.base !== undefined &&
        h(
          "p",
          { class: "row" },
          h("a", { href: "storysum-offline.html", download: true }, words.shell.singleFile),
          h("a", { href: "benchmark.html" }, words.shell.benchmark),
        ),
      themeChooser(),
    ),
  );

  let turn = 0;
  async function route(): Promise<void> {
    const mine = ++turn;
    const link = readLink(location.hash);
    const name = link.set ? "sets" : (NAMES.find((view) => view === link.view) ?? "solve");
    stopSpeaking();
    const view = await open(name, { files, solver, link });
    if (mine !== turn) return;
    fill(main, view.element);
    document.title = `${view.title} · ${words.name}`;
    tabs.forEach((tab, index) => tab.setAttribute("aria-current", NAMES[index] === name ? "page" : "false"));
    if (mine > 1) main.querySelector("h1")?.focus();
    // The offline copy comes last, so that it never competes with the first answer.
    await Promise.all([view.settled, modelLoaded]);
    offline.start();
  }
  addEventListener("hashchange", () => void route());
  void route();
}
