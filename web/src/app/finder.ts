import type { Place } from "../protocol/messages";

/** Letters that Unicode does not take apart into a plain one and a mark. */
const PLAIN: Partial<Record<string, string>> = {
  ß: "ss",
  ø: "o",
  ł: "l",
  đ: "d",
  æ: "ae",
  œ: "oe",
  ı: "i",
  þ: "th",
  ð: "d",
};

/** Lower case with no accents or punctuation, and a space before each word. */
function folded(text: string): string {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "");
  const plain = bare.replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);
  return ` ${plain.replace(/[^\p{L}\p{N}\p{M}]+/gu, " ").trim()}`;
}

export interface Found {
  place: Place;
  /** Metres from where the search was made. */
  distance: number;
}

/** Finds places by any parts of their names, in any order, however they are accented. */
export class Finder {
  readonly #entries: { place: Place; name: string }[];

  constructor(places: readonly Place[]) {
    this.#entries = places.map((place) => ({ place, name: folded(place.name) }));
  }

  /** The best matches first, and of those the nearest. */
  find(query: string, from: { x: number; y: number }, most: number): Found[] {
    const wanted = folded(query);
    const words = wanted.split(" ").filter(Boolean);
    if (words.length === 0) return [];
    const rank = (name: string): number =>
      name === wanted
        ? 0
        : name.includes(wanted)
          ? 1
          : words.every((word) => name.includes(` ${word}`))
            ? 2
            : 3;
    return this.#entries
      .filter(({ name }) => words.every((word) => name.includes(word)))
      .map(({ place, name }) => {
        const [west, south, east, north] = place.box;
        return {
          place,
          rank: rank(name),
          distance: Math.hypot((west + east) / 2 - from.x, (south + north) / 2 - from.y),
        };
      })
      .sort((a, b) => a.rank - b.rank || a.distance - b.distance)
      .slice(0, most);
  }
}
