import type { Progress, Solver } from "../storysum";
import type { Files } from "./files";
import { openSolver } from "./solver";

/** Gives the one solver that all of a page's panels use, and reports on its download while the caller waits. */
export type SharedSolver = (onProgress?: (progress: Progress) => void) => Promise<Solver>;

export function shareSolver(files: Files, onLoad?: () => void): SharedSolver {
  const watchers = new Set<(progress: Progress) => void>();
  let opening: Promise<Solver> | undefined;
  return async (onProgress = () => undefined) => {
    watchers.add(onProgress);
    opening ??= openSolver(files, { onProgress: (progress) => watchers.forEach((watcher) => watcher(progress)) });
    try {
      const solver = await opening;
      onLoad?.();
      return solver;
    } catch (error) {
      // The next caller tries again: the network may be back.
      opening = undefined;
      throw error;
    } finally {
      watchers.delete(onProgress);
    }
  };
}
