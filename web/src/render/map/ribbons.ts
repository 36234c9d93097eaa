import type { BufferGeometry } from "three/webgpu";
import { floatsOf, geometryOf } from "../geometry";
import type { Link } from "./city_map";
import type { Line } from "./reader";
import { mitres } from "./shapes";

/**
 * `mitre` moves a vertex a metre out from the line. `ribbon` holds its side (1 on the left), its width, its
 * rank, and 1 within a junction. `roads` holds the link's forward and backward.
 */
const LAYOUT = { position: 3, mitre: 2, ribbon: 4, roads: 2 };
const FLOATS = floatsOf(LAYOUT);

/** Lines that a shader widens, so that they can keep a width in pixels at any distance. */
export function ribbonsOf(links: readonly Link[], endsInJunctions?: (link: Link) => boolean): BufferGeometry {
  const points = links.reduce(
    (sum, link) => sum + link.line.length / 3 + (endsInJunctions?.(link) ? 2 : 0),
    0,
  );
  const vertices = new Float32Array(2 * points * FLOATS);
  const indices = new Uint32Array(6 * points);
  let vertex = 0;
  let filled = 0;
  const add = (link: Link, line: Line, inJunction: number): void => {
    const steps = mitres(line, false, 1.5);
    for (let k = 0; line.length > 3 && 3 * k < line.length; k++) {
      for (let side = -1; side <= 1; side += 2) {
        let at = FLOATS * vertex++;
        vertices[at++] = line[3 * k];
        vertices[at++] = line[3 * k + 1];
        vertices[at++] = line[3 * k + 2];
        vertices[at++] = side * steps[2 * k];
        vertices[at++] = side * steps[2 * k + 1];
        vertices[at++] = side;
        vertices[at++] = link.width;
        vertices[at++] = link.rank;
        vertices[at++] = inJunction;
        vertices[at++] = link.forward;
        vertices[at] = link.backward;
      }
      if (k === 0) continue;
      for (const back of [4, 2, 1, 4, 1, 3]) indices[filled++] = vertex - back;
    }
  };
  for (const link of links) {
    if (endsInJunctions?.(link)) {
      add(link, link.line.slice(3, -3), 0);
      add(link, link.line.slice(0, 6), 1);
      add(link, link.line.slice(-6), 1);
    } else {
      add(link, link.line, 0);
    }
  }
  return geometryOf(LAYOUT, vertices, indices.subarray(0, filled));
}
