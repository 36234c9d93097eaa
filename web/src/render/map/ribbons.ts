import type { BufferGeometry } from "three/webgpu";
import { floatsOf, geometryOf } from "../geometry";
import type { Link } from "./city_map";
import { mitres } from "./shapes";

/**
 * `mitre` moves a vertex a metre out from the line. `ribbon` holds its side (1 on the left), its width, its
 * rank, and 1 at a junction's centre. `roads` holds the link's forward and backward.
 */
const LAYOUT = { position: 3, mitre: 2, ribbon: 4, roads: 2 };

/** Lines that a shader widens, so that they can keep a width in pixels at any distance. */
export function ribbonsOf(links: readonly Link[], endsInJunctions: (link: Link) => boolean): BufferGeometry {
  const floats = floatsOf(LAYOUT);
  const points = links.reduce((sum, link) => sum + link.line.length / 3, 0);
  const vertices = new Float32Array(2 * points * floats);
  const indices = new Uint32Array(6 * points);
  let vertex = 0;
  let filled = 0;
  for (const link of links) {
    const { line } = link;
    const last = line.length / 3 - 1;
    if (last < 1) continue;
    const joined = endsInJunctions(link);
    const steps = mitres(line, false, 1.5);
    // A street's own ends stay square, whichever way its junctions' centres lie.
    if (joined) steps.splice(2, 2 * last - 2, ...mitres(line.slice(3, -3), false, 1.5));
    for (let k = 0; k <= last; k++) {
      for (let side = -1; side <= 1; side += 2) {
        let at = floats * vertex++;
        vertices[at++] = line[3 * k];
        vertices[at++] = line[3 * k + 1];
        vertices[at++] = line[3 * k + 2];
        vertices[at++] = side * steps[2 * k];
        vertices[at++] = side * steps[2 * k + 1];
        vertices[at++] = side;
        vertices[at++] = link.width;
        vertices[at++] = link.rank;
        vertices[at++] = joined && (k === 0 || k === last) ? 1 : 0;
        vertices[at++] = link.forward;
        vertices[at] = link.backward;
      }
      if (k === 0) continue;
      for (const back of [4, 2, 1, 4, 1, 3]) indices[filled++] = vertex - back;
    }
  }
  return geometryOf(LAYOUT, vertices, indices.subarray(0, filled));
}
