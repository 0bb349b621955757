/** Something that Whisker has added to your scene. */
export interface Part {
  /** Removes all that it added. Disposing the scene does the same. */
  dispose(): void;
}

/** A `dispose` that runs `release` once: when it is called, or when `owner`, a scene or a node, goes. */
export function disposer(
  owner: { readonly onDisposeObservable: { add(callback: () => void): { remove(defer: boolean): void } } },
  release: () => void,
): () => void {
  let isDone = false;
  const dispose = (): void => {
    if (isDone) return;
    isDone = true;
    // Deferred, since taking an observer off a list that is being notified makes Babylon skip the next.
    watcher.remove(true);
    release();
  };
  const watcher = owner.onDisposeObservable.add(dispose);
  return dispose;
}
