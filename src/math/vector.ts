/** A point in metres, or a direction. Left-handed: +X east, +Y up, +Z north. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation, as a unit quaternion. */
export interface Quat extends Vec3 {
  w: number;
}

/** A vector to write into on every tick. As a class of its own, V8 updates its numbers in place. */
export class Vector implements Vec3 {
  x: number;
  y: number;
  z: number;

  constructor(x = 0, y = 0, z = 0) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  copy(from: Readonly<Vec3>): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    return this;
  }

  addScaled(direction: Readonly<Vec3>, scale: number): this {
    this.x += direction.x * scale;
    this.y += direction.y * scale;
    this.z += direction.z * scale;
    return this;
  }
}

export class Rotation implements Quat {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  copy(from: Readonly<Quat>): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    this.w = from.w;
    return this;
  }
}

export function dot(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function length(a: Readonly<Vec3>): number {
  return Math.sqrt(dot(a, a));
}

export function distance(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return Math.sqrt(x * x + y * y + z * z);
}
