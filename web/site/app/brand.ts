import { h } from "../lib/dom";
import { logo } from "../lib/icons";
import { words } from "../wording";

export const brand = (href: string) => h("a", { class: "brand", href }, logo(), words.name);
