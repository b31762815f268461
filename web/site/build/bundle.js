// esbuild, set for the oldest browsers that the solver runs on.

import { build } from "esbuild";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));

const OUT = join(ROOT, "dist");

/** Gives [path, text] for each file made from `entry`, the entry's own first. */
export async function bundleAll(entry, { constants = {}, ...options } = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outdir: OUT,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    charset: "utf8",
    format: "iife",
    target: ["chrome103", "firefox113", "safari16.4"],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    // wasm-bindgen's glue names import.meta only for a default path, which is never used.
    logOverride: { "empty-import-meta": "silent" },
    ...options,
  });
  const isEntry = ({ path }) => metafile.outputs[posix(relative(ROOT, path))].entryPoint === entry;
  const ordered = [...outputFiles.filter(isEntry), ...outputFiles.filter((file) => !isEntry(file))];
  return ordered.map(({ path, text }) => [posix(relative(OUT, path)), text]);
}

export const bundle = async (entry, options) => (await bundleAll(entry, options))[0][1];

const posix = (path) => path.replaceAll("\\", "/");
