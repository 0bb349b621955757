import { hypot } from "../math/scalar.ts";

/** A point on the lab's floor. Every law first sets a velocity, and then all bodies move together. */
export class Body {
  x = 0;
  y = 0;
  velocityX = 0;
  velocityY = 0;
  /** Where it was one step ago, to draw between the two. */
  previousX = 0;
  previousY = 0;

  /** Puts it down at rest. */
  place(x: number, y: number): void {
    this.x = this.previousX = x;
    this.y = this.previousY = y;
    this.velocityX = this.velocityY = 0;
  }

  /** Heads for a point at `speed`, and stops dead `gap` short of it. */
  headFor(x: number, y: number, speed: number, gap: number, dt: number): void {
    const distance = hypot(x - this.x, y - this.y);
    const rate = distance > gap ? Math.min(speed, (distance - gap) / dt) / distance : 0;
    this.velocityX = (x - this.x) * rate;
    this.velocityY = (y - this.y) * rate;
  }

  move(dt: number): void {
    this.previousX = this.x;
    this.previousY = this.y;
    this.x += this.velocityX * dt;
    this.y += this.velocityY * dt;
  }
}
