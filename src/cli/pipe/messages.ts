// A message, either way, is the lengths of its two parts as little-endian 32-bit numbers, then JSON, then bytes.
const PREFIX = 8;

export interface Message<Head> {
  readonly head: Head;
  readonly body: Uint8Array;
}

export function encodeMessage(head: unknown, parts: readonly ArrayBufferView[] = []): Buffer {
  const json = Buffer.from(JSON.stringify(head));
  const body = parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  const message = Buffer.concat([Buffer.alloc(PREFIX), json, ...body]);
  message.writeUInt32LE(json.length, 0);
  message.writeUInt32LE(message.length - PREFIX - json.length, 4);
  return message;
}

/** Puts messages together from a stream's chunks. */
export class MessageReader<Head> {
  private held: Buffer = Buffer.alloc(0);

  *read(chunk: Buffer): Generator<Message<Head>> {
    this.held = this.held.length === 0 ? chunk : Buffer.concat([this.held, chunk]);
    while (this.held.length >= PREFIX) {
      const { held } = this;
      const bodyAt = PREFIX + held.readUInt32LE(0);
      const end = bodyAt + held.readUInt32LE(4);
      if (held.length < end) return;
      this.held = held.subarray(end);
      // A copy of its own is aligned for floats.
      yield {
        head: JSON.parse(held.toString("utf8", PREFIX, bodyAt)),
        body: new Uint8Array(held.subarray(bodyAt, end)),
      };
    }
  }
}
