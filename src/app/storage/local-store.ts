/** Why the browser would not store something. */
export type StorageFault = "full" | "newer" | "blocked";

export function faultOf(error: unknown): StorageFault {
  const name = error instanceof Error && error.name;
  return name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "blocked";
}

/** `localStorage`, which also holds what the browser refuses for this visit, so that it can still be downloaded. */
class LocalStore {
  private readonly refused = new Map<string, { text: string; fault: StorageFault }>();
  private readonly listeners: (() => void)[] = [];

  /** The keys that were refused, with the reason. */
  get faults(): [string, StorageFault][] {
    return [...this.refused].map(([key, { fault }]) => [key, fault]);
  }

  keys(): string[] {
    try {
      return [...new Set([...Object.keys(localStorage), ...this.refused.keys()])];
    } catch {
      return [...this.refused.keys()];
    }
  }

  getItem(key: string): string | null {
    try {
      return this.refused.get(key)?.text ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  /** Throws if the browser does. */
  setItem(key: string, text: string): void {
    try {
      localStorage.setItem(key, text);
      this.refused.delete(key);
    } catch (error) {
      this.refused.set(key, { text, fault: faultOf(error) });
      throw error;
    } finally {
      for (const listener of this.listeners) listener();
    }
  }

  /** Calls back whenever `faults` may have changed. */
  onWrite(listener: () => void): void {
    this.listeners.push(listener);
  }
}

export const localStore = new LocalStore();
