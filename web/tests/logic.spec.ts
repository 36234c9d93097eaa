import { expect, test } from "@playwright/test";

import { Finder } from "../src/app/finder";
import { type Link, linkText, parseLink } from "../src/app/link";
import { Projection } from "../src/app/projection";
import type { Place } from "../src/protocol/messages";

test("a stored link opens as it was written", () => {
  const text = "#view=43.7391,-7.4275,180,30,55&layer=flow&light=night&street=12&speed=max&at=25:01:02.3";
  const link: Link = {
    view: { lat: 43.7391, lon: -7.4275, span: 180, bearing: 30, tilt: 55 },
    layer: "flow",
    light: "night",
    target: { kind: "street", id: 12 },
    speed: null,
    at: 90062.3,
  };
  expect(parseLink(text)).toEqual(link);
  expect(parseLink(text.replaceAll(",", "%2C").toUpperCase())).toEqual(link);
  expect(linkText(link)).toBe(text);
});

test("what cannot be read of a link is left out", () => {
  expect(parseLink("#view=1,,2&layer=%&agent=-1&speed=0&at=8&street=1e3&light=constructor")).toEqual({});
  expect(parseLink("#view=50,10&at=8:30&laye")).toMatchObject({
    view: { lat: 50, lon: 10, tilt: 0 },
    at: 30600,
  });
});

test("a camera comes back from longitude and latitude, across the antimeridian too", () => {
  for (const origin of [
    { lon: 2.35, lat: 48.86 },
    { lon: 179.99, lat: -68 },
  ]) {
    const projection = new Projection(origin);
    const { x, y } = projection.toPlane(projection.toLonLat(30_000, -20_000));
    expect(Math.hypot(x - 30_000, y + 20_000)).toBeLessThan(0.01);
  }
});

test("search passes over accents, case and order, and puts the best and nearest first", () => {
  const names = [
    "Avenue de la Gare",
    "Rue de l'Église",
    "Gare",
    "Bagarenstraße",
    "渋谷センター街",
    "Rue de l’Église",
  ];
  const finder = new Finder(
    names.map((name, k): Place => ({ name, kind: "street", box: [-k, 0, -k, 0], streets: [k] })),
  );
  const find = (query: string): number[] =>
    finder.find(query, { x: -9, y: 0 }, 8).map(({ place }) => place.streets[0]);
  expect(find("GARE")).toEqual([2, 0, 3]);
  expect(find("eglise rue")).toEqual([5, 1]);
  expect(find("strasse")).toEqual([3]);
  expect(find("センター")).toEqual([4]);
  expect(find(" .* ")).toEqual([]);
});
