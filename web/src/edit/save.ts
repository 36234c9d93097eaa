import { element } from "../ui/dom";
import type { Ask } from "./asker";

/** "monaco.osm.pbf" gives "monaco-edited". */
export function nameToSave(title: string): string {
  const stem = /^[\p{L}\p{N}_-]+(?=\.)/u.exec(title)?.[0] ?? "town";
  return `${stem}-edited`;
}

function download(name: string, text: string): void {
  const address = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Has the scenario written, or downloads it, and gives a sentence that says where it is. */
export async function saveScenario(ask: Ask, name: string): Promise<string> {
  const saved = await ask("saveScenario", { name });
  if ("path" in saved) return `Saved as ${saved.path}`;
  const file = `${name.replace(/\.toml$/i, "") || "scenario"}.toml`;
  download(file, saved.text);
  return `Downloaded ${file}. To run it, put it beside the files that it names.`;
}
