import { words } from "../wording";
import { button, field, h, notice } from "./dom";

/** Text to take away. It stays in view and selectable, because the clipboard is closed to plain HTTP and to frames. */
export function copyBox(label: string, control: HTMLInputElement | HTMLTextAreaElement) {
  const outcome = notice();
  control.readOnly = true;
  control.addEventListener("focus", () => control.select());
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(control.value);
      outcome.textContent = words.copy.done;
    } catch {
      control.focus();
      outcome.textContent = words.copy.byHand;
    }
  }
  const element = h(
    "div",
    { class: "copy" },
    field(label, control),
    h("div", { class: "row" }, button(words.copy.action, copy), outcome),
  );
  function show(text: string): void {
    control.value = text;
    outcome.textContent = "";
  }
  return { element, show, copy };
}
