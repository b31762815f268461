/** Versioned values kept on the device. Storage may be full, or throw at a touch; then nothing is kept. */

const VERSION = 1;

export function stored<T>(name: string, isValid: (value: unknown) => value is T) {
  const key = `storysum.${name}`;
  function attempt<R>(action: (storage: Storage) => R): R | undefined {
    try {
      return action(localStorage);
    } catch {
      return undefined;
    }
  }
  return {
    read: () =>
      attempt((storage) => {
        const { version, value } = JSON.parse(storage.getItem(key) ?? "{}") as { version?: unknown; value?: unknown };
        return version === VERSION && isValid(value) ? value : undefined;
      }),
    write: (value: T) => attempt((storage) => storage.setItem(key, JSON.stringify({ version: VERSION, value }))),
    clear: () => attempt((storage) => storage.removeItem(key)),
  };
}
