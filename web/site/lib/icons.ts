import { svg } from "./dom";

const PATHS = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11m0-11l-11 11",
  query: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.4-1.8 2.8M12 19v.01",
  info: "M12 11v7M12 6.5v.01",
  bulb: "M9.5 20.5h5M9 17h6c0-3 3-3.5 3-7.5a6 6 0 0 0-12 0c0 4 3 4.5 3 7.5z",
  speak: "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  screen: "M3.5 5h17v11h-17zM12 16v3.5M8 20h8",
  tree: "M12 4v5l-6 5v6M12 9l6 5v6M6 14l5 6",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  save: "M12 4v11m-4.5-4l4.5 4.5 4.5-4.5M5 20h14",
};

export type IconName = keyof typeof PATHS;

export const icon = (name: IconName) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));

/** The mark is a bar model: two parts and their whole. */
export function logo(): SVGElement {
  const rod = (x: number, y: number, width: number, tone: string) =>
    svg("rect", { x, y, width, height: 11, rx: 3.5, fill: tone });
  return svg(
    "svg",
    { class: "logo", viewBox: "0 0 32 32", "aria-hidden": "true" },
    rod(1, 4, 17, "#f0a92e"),
    rod(20, 4, 11, "#e8705a"),
    rod(1, 17, 30, "#1a9488"),
  );
}
