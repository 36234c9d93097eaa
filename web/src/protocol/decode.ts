import type { Bodies, Frame } from "./frame";
import { LAYER_KINDS } from "./layers";
import type { Messages } from "./messages";

export type Decoded = { [Type in keyof Messages]: { type: Type; body: Messages[Type] } }[keyof Messages];

/** A message's last byte, as `MessageKind` in the engine. */
const Seal = { json: 0, map: 1, frame: 2, layer: 3, parked: 4, stops: 5 } as const;

interface ArrayType<T> {
  new (buffer: ArrayBuffer, offset: number, count: number): T;
  BYTES_PER_ELEMENT: number;
}

type Take = <T>(Type: ArrayType<T>, count: number) => T;

/** Gives one column after another. Wider ones come first, so each is aligned. */
function columnsOf(buffer: ArrayBuffer): Take {
  let offset = 0;
  return (Type, count) => {
    const array = new Type(buffer, offset, count);
    offset += count * Type.BYTES_PER_ELEMENT;
    return array;
  };
}

function takeBodies(take: Take, count: number): Bodies {
  return {
    count,
    id: take(Uint32Array, count),
    x: take(Float32Array, count),
    y: take(Float32Array, count),
    z: take(Float32Array, count),
    heading: take(Float32Array, count),
    speed: take(Float32Array, count),
    travelled: take(Float32Array, count),
    look: take(Uint32Array, count),
    lengthCm: take(Uint16Array, count),
    widthCm: take(Uint16Array, count),
    kind: take(Uint8Array, count),
    flags: take(Uint8Array, count),
    level: take(Int8Array, count),
  };
}

/** Reads what `frame_message` wrote. */
function decodeFrame(take: Take): Frame {
  const [time, pace, interval, originX, originY] = take(Float64Array, 5);
  const [step] = take(Float32Array, 1);
  const [dots, signals, count] = take(Uint32Array, 3);
  return {
    time,
    pace,
    interval,
    dots: { count: dots, words: take(Uint32Array, 2 * dots), originX, originY, step },
    signals: { count: signals, lights: take(Uint32Array, 4 * signals), id: take(Uint32Array, signals) },
    bodies: takeBodies(take, count),
  };
}

export function decode(buffer: ArrayBuffer): Decoded {
  const bytes = new Uint8Array(buffer, 0, buffer.byteLength - 1);
  const take = columnsOf(buffer);
  switch (new Uint8Array(buffer).at(-1)) {
    case Seal.frame:
      return { type: "frame", body: decodeFrame(take) };
    case Seal.parked:
      return { type: "parked", body: takeBodies(take, take(Uint32Array, 1)[0]) };
    case Seal.stops:
      return { type: "stops", body: takeBodies(take, take(Uint32Array, 1)[0]) };
    case Seal.map:
      return { type: "map", body: bytes };
    case Seal.layer:
      return {
        type: "layer",
        body: { kind: LAYER_KINDS[bytes[bytes.length - 1]], values: bytes.subarray(0, -1) },
      };
    default: {
      const body = JSON.parse(new TextDecoder().decode(bytes)) as { type: keyof Messages };
      return { type: body.type, body } as unknown as Decoded;
    }
  }
}
