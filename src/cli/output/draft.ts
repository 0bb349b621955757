/** One attempt at an output's content. */
export interface Draft {
  /** Settles when there is room for more. */
  write(bytes: Uint8Array): Promise<void>;
  /** Makes it the output. */
  commit(): Promise<void>;
  /** Gives it up, unless it has been committed. */
  discard(): void;
}
