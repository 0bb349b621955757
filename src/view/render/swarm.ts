import { between, type Random } from "../../math/random.ts";
import { wrap } from "../../math/scalar.ts";
import { type Vec3, Vector } from "../../math/vector.ts";

/** Something thrown out by a car. Its place is worked out from its age, so it freezes and slows with the race. */
export class Particle {
  readonly origin = new Vector();
  readonly velocity = new Vector();
  born = -Infinity;
  life = 1;
  paint = 0;
  strength = 0;
  /** A factor on its size. */
  scale = 1;
}

/** A fixed number of particles, of which the oldest gives way to the next. */
export class Swarm {
  readonly particles: Particle[];
  private next = 0;

  constructor(readonly size: number) {
    this.particles = Array.from({ length: size }, () => new Particle());
  }

  launch(origin: Readonly<Vec3>, born: number, life: number): Particle {
    const particle = this.particles[this.next];
    this.next = (this.next + 1) % this.size;
    particle.origin.copy(origin);
    particle.born = born;
    particle.life = life;
    return particle;
  }

  /** 0 for the particle that gives way next, rising to 1 for the newest. */
  newness(index: number): number {
    return wrap(index - this.next, this.size) / this.size;
  }

  clear(): void {
    for (const particle of this.particles) particle.born = -Infinity;
  }
}

/** Writes a random velocity of up to so many m/s. */
export function scatter(random: Random, velocity: Vector, sideways: number, upward: number): Vector {
  return velocity.set(
    between(random, -sideways, sideways),
    between(random, 0.3, 1) * upward,
    between(random, -sideways, sideways),
  );
}
