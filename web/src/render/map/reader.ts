import type { Box } from "../types";

/** x, y and z of each point in turn. */
export type Line = number[];

/** Reads what `Pen` in src/scene/map/encode.cpp wrote. */
export class Reader {
  private at = 0;
  private x = 0;
  private y = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  count(): number {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      if (this.done) throw new Error("The map is cut short.");
      const byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  private whole(): number {
    const value = this.count();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  metres(): number {
    return this.whole() / 100;
  }

  place(): [number, number] {
    this.x += this.whole();
    this.y += this.whole();
    return [this.x / 100, this.y / 100];
  }

  spot(): [number, number, number] {
    return [...this.place(), this.metres()];
  }

  line(): Line {
    const head = this.count();
    const line: Line = [];
    for (let left = head >>> 1; left > 0; left--) {
      this.x += this.whole();
      this.y += this.whole();
      line.push(this.x / 100, this.y / 100, head & 1 ? this.metres() : 0);
    }
    return line;
  }

  lines(): Line[] {
    return Array.from({ length: this.count() }, () => this.line());
  }

  box(): Box {
    return { minX: this.metres(), minY: this.metres(), maxX: this.metres(), maxY: this.metres() };
  }

  section(): Uint8Array {
    const length = this.count();
    if (this.at + length > this.bytes.length) throw new Error("The map is cut short.");
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

export function readAll<Item>(bytes: Uint8Array, read: (reader: Reader) => Item): Item[] {
  const items: Item[] = [];
  for (const reader = new Reader(bytes); !reader.done;) items.push(read(reader));
  return items;
}
