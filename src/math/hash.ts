const floats = new Float32Array(3);
const bits = new Int32Array(floats.buffer);

/** A running 32-bit fingerprint of numbers, at the precision Havok keeps. It detects change; it is not cryptographic. */
export class Hash {
  private readonly state = Int32Array.of(0x811c9dc5);

  addVector(vector: { readonly x: number; readonly y: number; readonly z: number }): void {
    floats[0] = vector.x;
    floats[1] = vector.y;
    floats[2] = vector.z;
    let state = this.state[0];
    for (let i = 0; i < 3; i++) {
      state = Math.imul(state ^ bits[i], 0x9e3779b1);
      state ^= state >>> 15;
    }
    this.state[0] = state;
  }

  /** Eight hexadecimal digits. */
  toString(): string {
    return (this.state[0] >>> 0).toString(16).padStart(8, "0");
  }
}
