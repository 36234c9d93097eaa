import { addBand, addSurface, type Stripe } from "./bands";
import type { Block } from "./blocks";
import { addProp } from "./props";
import { Reader } from "./reader";
import type { ShapeSet } from "./shapes";

/** As `Form` in src/scene/map/encode.cpp. */
const Form = { band: 0, roundBand: 1, surface: 2, block: 3, prop: 4 } as const;

function readStripe(reader: Reader): Stripe {
  return {
    paint: reader.count(),
    left: reader.metres(),
    width: reader.metres(),
    from: reader.metres(),
    short: reader.metres(),
  };
}

type AddBlock = (set: ShapeSet, block: Block) => void;

function readShape(set: ShapeSet, reader: Reader, addBlock?: AddBlock): void {
  const form = reader.count();
  if (form === Form.surface) {
    const paint = reader.count();
    addSurface(set, reader.lines(), paint);
  } else if (form === Form.block) {
    const block = { use: reader.count(), height: reader.metres(), rings: reader.lines() };
    addBlock?.(set, block);
  } else if (form === Form.prop) {
    const kind = reader.count();
    const [x, y, z] = reader.spot();
    const heading = reader.metres() / 10;
    addProp(set, { kind, x, y, z, heading, size: reader.metres(), detail: reader.count() });
  } else {
    const line = reader.line();
    const stripes = Array.from({ length: reader.count() }, () => readStripe(reader));
    addBand(set, line, stripes, form === Form.roundBand);
  }
}

/** Adds the triangles of a section of shapes. */
export function readShapes(set: ShapeSet, bytes: Uint8Array, addBlock?: AddBlock): void {
  for (const reader = new Reader(bytes); !reader.done;) readShape(set, reader, addBlock);
}

/** The same, with a pause after every few shapes. */
export function* readInSteps(set: ShapeSet, bytes: Uint8Array, addBlock?: AddBlock): Generator<void, void> {
  const reader = new Reader(bytes);
  for (let shapes = 1; !reader.done; shapes++) {
    readShape(set, reader, addBlock);
    if (shapes % 8 === 0) yield;
  }
}
