import { type Attributes, el } from "../dom.ts";

/** A canvas that is drawn in CSS pixels, at whatever size the layout gives it. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  width = 0;
  height = 0;

  constructor(label: string, attributes: Attributes = {}) {
    this.canvas = el("canvas", { role: "img", "aria-label": label, ...attributes });
  }

  /** Clears it for a new picture. Undefined while it has no size. */
  begin(): CanvasRenderingContext2D | undefined {
    const { canvas } = this;
    const ratio = Math.min(2, devicePixelRatio);
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = width > 0 && height > 0 ? canvas.getContext("2d") : null;
    context?.setTransform(ratio, 0, 0, ratio, 0, 0);
    context?.clearRect(0, 0, this.width, this.height);
    return context ?? undefined;
  }
}
