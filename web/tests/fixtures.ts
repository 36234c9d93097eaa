import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { PNG } from "pngjs";

import type { Site } from "./rig";

/** Collects errors of the page's scripts, and any request that leaves this machine. */
export function watchForFaults(context: BrowserContext): string[] {
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("WebSocket connection"))
      faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url())) faults.push(`fetched ${request.url()}`);
  });
  return faults;
}

/** `keep` stops a site when the test ends. A test fails on any fault of its page. */
export const test = base.extend<{ keep: (site: Site) => Site }>({
  keep: async ({ context }, use) => {
    const faults = watchForFaults(context);
    const sites: Site[] = [];
    await use((site) => {
      sites.push(site);
      return site;
    });
    await Promise.all(sites.map((site) => site.stop()));
    expect(faults).toEqual([]);
  },
});

/** What is drawn, without the panels. */
export class Picture {
  private constructor(private readonly png: PNG) {}

  static async of(page: Page): Promise<Picture> {
    return new Picture(PNG.sync.read(await page.screenshot({ style: "#panels { display: none }" })));
  }

  #colours(): number[][] {
    const { data } = this.png;
    return Array.from({ length: data.length / 4 }, (_, k) => [data[4 * k], data[4 * k + 1], data[4 * k + 2]]);
  }

  /** From 0 to 255. */
  brightness(): number {
    const colours = this.#colours();
    return colours.reduce((sum, [red, green, blue]) => sum + red + green + blue, 0) / (3 * colours.length);
  }

  /** The share of the pixels whose colour passes. */
  share(passes: (red: number, green: number, blue: number) => boolean): number {
    const colours = this.#colours();
    return colours.filter(([red, green, blue]) => passes(red, green, blue)).length / colours.length;
  }

  differsAt(other: Picture, left: number, top: number): boolean {
    const at = 4 * (Math.round(top) * this.png.width + Math.round(left));
    return [0, 1, 2].some(
      (channel) => Math.abs(this.png.data[at + channel] - other.png.data[at + channel]) > 24,
    );
  }

  /** The share of the pixels that plainly differ. */
  difference(other: Picture): number {
    const { width, height } = this.png;
    let count = 0;
    for (let k = 0; k < width * height; k++)
      count += Number(this.differsAt(other, k % width, Math.floor(k / width)));
    return count / (width * height);
  }
}
