/** Stands in for localStorage. `store` is the function that records take. */
export function memoryStore(contents = {}) {
  const storage = {
    getItem: (key) => contents[key] ?? null,
    setItem(key, text) {
      contents[key] = text;
    },
  };
  return { contents, storage, store: () => storage };
}
