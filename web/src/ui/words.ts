const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

export const whole = (value: number): string => WHOLE.format(value);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

/** HH:MM:SS, with hours that run past 24. */
export function clockText(seconds: number): string {
  const all = Math.floor(seconds + 1e-6);
  return [Math.floor(all / 3600), Math.floor(all / 60) % 60, all % 60]
    .map((part) => String(part).padStart(2, "0"))
    .join(":");
}

export function distanceText(metres: number): string {
  return metres < 999.5 ? `${whole(metres)} m` : `${Number((metres / 1000).toFixed(1))} km`;
}

export function durationText(seconds: number): string {
  const all = Math.floor(seconds);
  return all < 60 ? `${all} s` : `${Math.floor(all / 60)} min ${all % 60} s`;
}

/** For degrees clockwise from north. */
export const compassWord = (degrees: number): string => COMPASS[(Math.round(degrees / 45) + 8) % 8];
