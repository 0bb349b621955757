import type { RaceSetup } from "../session/types.ts";
import type { Versus, VersusParts } from "./versus.ts";

/** The page's way to the split screen, whose code is downloaded for the first race that needs it. */
export class LazyVersus {
  private versus: Versus | undefined;

  constructor(private readonly parts: VersusParts) {}

  /** Undefined until there has been such a race. */
  get screen(): Versus["screen"] | undefined {
    return this.versus?.screen;
  }

  /** Call it before any race starts. */
  async prepare({ mode }: RaceSetup): Promise<void> {
    if (mode !== "versus") return;
    const { Versus } = await import("./versus.ts");
    this.versus ??= new Versus(this.parts);
  }
}
