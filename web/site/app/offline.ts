/** Installs the service worker, says when the app will work without a network, and offers updates. */

import type { Files } from "../engine/files";
import { button, fill, h } from "../lib/dom";
import { icon } from "../lib/icons";
import { words } from "../wording";

export function offlineStatus(files: Files) {
  const element = h(
    "p",
    { class: "offline row", role: "status" },
    files.base === undefined && [icon("check"), words.offline.singleFile],
  );
  let started = false;

  function show(state: "saving" | "ready" | "unavailable"): void {
    if (element.dataset.offline === "update") return;
    element.dataset.offline = state;
    fill(element, state === "ready" && icon("check"), words.offline[state]);
  }

  /** The new version waits for a click or for the last tab to close, so that a lesson is never interrupted. */
  function offerUpdate(worker: ServiceWorker): void {
    function update(): void {
      // Another tab may have let it take over already.
      if (worker.state !== "installed") return location.reload();
      navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
      worker.postMessage("take-over");
    }
    element.dataset.offline = "update";
    fill(element, words.offline.update, button(words.offline.updateNow, update));
  }

  async function install(base: string): Promise<void> {
    show("saving");
    document.head.append(h("link", { rel: "manifest", href: "manifest.webmanifest" }));
    await files.kept();
    const registration = await navigator.serviceWorker.register(new URL("service-worker.js", base));
    const watch = (worker: ServiceWorker | null) => {
      const changed = () => {
        if (worker?.state === "installed" && registration.active) offerUpdate(worker);
        if (worker?.state === "redundant" && !registration.active) show("unavailable");
      };
      worker?.addEventListener("statechange", changed);
      changed();
    };
    registration.addEventListener("updatefound", () => watch(registration.installing));
    watch(registration.installing ?? registration.waiting);

    const { active } = await navigator.serviceWorker.ready;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => show(data ? "ready" : "unavailable");
    active?.postMessage("check", [port2]);
  }

  function start(): void {
    if (started || files.base === undefined) return;
    started = true;
    install(files.base).catch(() => show("unavailable"));
  }

  return { element, start };
}
