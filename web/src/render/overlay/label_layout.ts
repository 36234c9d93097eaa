import type { Rig } from "../camera/rig";
import { type Label, Rank } from "../map/city_map";
import type { Box } from "../types";
import { meet, type Skyline } from "./skyline";

/** A name at a place on a label's stretch, which is `share` of the way along it. */
export interface Placed {
  label: Label;
  share: number;
  /** The same for as long as the name stays at that place. */
  key: string;
  /** Half the name's length, in pixels. */
  half: number;
}

/** On the screen: a name's middle, and a unit vector along it that never points left. */
export interface Seat {
  left: number;
  top: number;
  across: number;
  down: number;
  /** Pixels to each metre along the stretch. */
  zoom: number;
}

const MOST_NAMES = 70;
const LINE_HEIGHT = 17;
const SAME_NAME_APART = 380;
/** A street may stray from under its name by this many pixels. */
const MOST_STRAY = 7;
/** Up to this many metres a pixel, names keep out of junctions and from behind buildings. */
const NEAR = 0.3;
/** By rank: metres a pixel up to which a street is named. */
const NAMED_UP_TO = [40, 40, 22, 12, 7, 3.2, 3.2, 2.5, 1, 2.2, 0.9, 0.6];

export const isArea = (label: Label): boolean => label.rank >= Rank.water;
const lengthOf = ({ from, to }: Label): number => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Where a street is wide enough to show its traffic, its name moves aside to the kerb. */
export function seatOf(rig: Rig, label: Label, share: number): Seat | null {
  const { from, to } = label;
  const length = lengthOf(label);
  const [east, north] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const [x, y] = [from[0] + east * length * share, from[1] + north * length * share];
  const middle = rig.project(x, y, from[2]);
  if (middle.depth < rig.camera.near || middle.depth > Math.max(2 * rig.distance, 120)) return null;
  if (isArea(label)) return { ...middle, across: 1, down: 0, zoom: 1 / (middle.depth * rig.pixelAngle) };
  const next = rig.project(x + east, y + north, from[2]);
  const zoom = Math.hypot(next.left - middle.left, next.top - middle.top);
  const sign = next.left < middle.left ? -1 : 1;
  const pixels = label.width / (middle.depth * rig.pixelAngle);
  const aside = Math.min(Math.max((pixels - 26) / 10, 0), 1) * (label.width / 2) * (1 + 20 / pixels || 0);
  const { left, top } = rig.project(x + north * aside * sign, y - east * aside * sign, from[2]);
  return {
    left,
    top,
    across: (sign * (next.left - middle.left)) / zoom,
    down: (sign * (next.top - middle.top)) / zoom,
    zoom,
  };
}

type Seated = Placed & Seat;

/** Each name is a row of points, and no two names' points may be within a line's height. */
function collide(a: Seated, b: Seated): boolean {
  const apart = Math.hypot(a.left - b.left, a.top - b.top);
  if (a.label.name === b.label.name && apart < SAME_NAME_APART) return true;
  if (apart > a.half + b.half + LINE_HEIGHT) return false;
  const steps = Math.ceil(a.half / 4);
  for (let k = -steps; k <= steps; k++) {
    const left = a.left + (a.across * a.half * k) / steps - b.left;
    const top = a.top + (a.down * a.half * k) / steps - b.top;
    const along = Math.min(Math.max(left * b.across + top * b.down, -b.half), b.half);
    if (Math.hypot(left - along * b.across, top - along * b.down) < LINE_HEIGHT + 3) return true;
  }
  return false;
}

/** Chooses names for a view. Those that are shown already keep their places while they fit. */
export class LabelLayout {
  private readonly labels: Label[];

  constructor(
    labels: Label[],
    private readonly skyline: Skyline,
    private readonly widthOf: (label: Label) => number,
  ) {
    const order = (label: Label): number => (isArea(label) ? Rank.tertiary + 0.5 : label.rank);
    this.labels = [...labels].sort((a, b) => order(a) - order(b) || lengthOf(b) - lengthOf(a));
  }

  /** `covered` holds parts of the screen to keep out of. */
  choose(rig: Rig, shown: Placed[], covered: Box[]): Placed[] {
    const chosen: Seated[] = [];
    const offer = (placed: Placed): void => {
      const seat =
        chosen.length < MOST_NAMES && this.suits(rig, placed.label) && this.seat(rig, placed, covered);
      if (seat && !chosen.some((other) => collide(seat, other)) && !this.hidden(rig, seat)) chosen.push(seat);
    };
    const box = rig.groundBox(Math.max(2 * rig.distance, 120));
    const scale = rig.metresPerPixel;
    if (scale < NEAR) this.skyline.attend(box);
    shown.forEach(offer);
    for (let index = 0; index < this.labels.length && chosen.length < MOST_NAMES; index++) {
      const label = this.labels[index];
      const { from, to } = label;
      if (Math.max(from[0], to[0]) < box.minX || Math.min(from[0], to[0]) > box.maxX) continue;
      if (Math.max(from[1], to[1]) < box.minY || Math.min(from[1], to[1]) > box.maxY) continue;
      if (!this.suits(rig, label) || lengthOf(label) < 40 * scale) continue;
      const half = this.widthOf(label) / 2;
      for (const share of this.shares(rig, label)) offer({ label, share, half, key: `${index}/${share}` });
    }
    return chosen;
  }

  private hidden(rig: Rig, { left, top, across, down, half, label }: Seated): boolean {
    if (rig.metresPerPixel >= NEAR || rig.state.tilt < 10) return false;
    return [-0.6 * half, 0.6 * half].some((along) => {
      const { x, y, z } = rig.ground(left + across * along, top + down * along, label.from[2]);
      return this.skyline.hides(x, y, z, rig.eye);
    });
  }

  private suits({ metresPerPixel }: Rig, label: Label): boolean {
    if (isArea(label)) return true;
    if (metresPerPixel < NEAR) return label.error < (label.rank > Rank.service ? 2 : 1);
    return (
      metresPerPixel < NAMED_UP_TO[label.rank] && label.error > 0 && label.error < MOST_STRAY * metresPerPixel
    );
  }

  /** Places about 100 pixels apart, from the one nearest to the centre of the view outwards. */
  private shares({ state, metresPerPixel }: Rig, label: Label): number[] {
    const { from, to } = label;
    const length = lengthOf(label);
    const count = isArea(label) ? 2 : 2 * Math.ceil(length / (200 * metresPerPixel));
    const along =
      ((state.x - from[0]) * (to[0] - from[0]) + (state.y - from[1]) * (to[1] - from[1])) / length ** 2;
    const nearest = Math.min(Math.max(Math.round(along * count), 1), count - 1);
    return [2, -2, 3, -3, 1, -1, 0, 6, -6]
      .map((step) => (nearest + step) / count)
      .filter((share) => share > 0 && share < 1);
  }

  private seat(rig: Rig, placed: Placed, covered: Box[]): Seated | null {
    const { label, share, half } = placed;
    const seat = seatOf(rig, label, share);
    if (!seat || Math.min(share, 1 - share) * lengthOf(label) * seat.zoom < half * (isArea(label) ? 0.7 : 1))
      return null;
    const wide = Math.abs(seat.across) * half + 10;
    const high = Math.abs(seat.down) * half + 10;
    const fits =
      seat.left > wide && seat.left < rig.width - wide && seat.top > high && seat.top < rig.height - high;
    const box = {
      minX: seat.left - wide,
      minY: seat.top - high,
      maxX: seat.left + wide,
      maxY: seat.top + high,
    };
    return fits && !covered.some((cover) => meet(cover, box)) ? { ...placed, ...seat } : null;
  }
}
