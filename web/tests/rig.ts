/** Starts the built program, a plain file host and a page, for tests and for scripts that take pictures. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { fileURLToPath } from "node:url";

import type { LaunchOptions, Page } from "@playwright/test";

import type {} from "../src/app/shell";

const PROGRAM = fileURLToPath(new URL("../../build/boulevard", import.meta.url));

export const LAUNCH: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? ["/usr/bin/chromium", "/usr/bin/google-chrome"].find(existsSync),
  args: [
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
  ],
};

export interface Site {
  address: string;
  stop: () => Promise<void>;
}

export function boulevard(...words: string[]): string {
  return execFileSync(PROGRAM, [...words, "--threads", "1"], { encoding: "utf8", stdio: "pipe" });
}

/** Runs a command that serves a page, on any free port unless the words name one. */
export async function serve(command: string, ...words: string[]): Promise<Site> {
  const child = spawn(PROGRAM, [command, "--port", "0", "--no-open", "--threads", "1", ...words]);
  let complaint = "";
  child.stderr.on("data", (text) => (complaint += String(text)));
  const ended = once(child, "close");
  const said: unknown[] = await Promise.race([once(child.stdout, "data"), ended]);
  const address = /http:\S+/.exec(String(said[0]))?.[0];
  if (!address) throw new Error(`boulevard ${command} did not start: ${complaint}`);
  return {
    address,
    stop: async () => {
      child.kill();
      await ended;
    },
  };
}

/** Hosts a folder as the plainest of hosts would: below the root, with no special headers or type for .wasm. */
export async function host(folder: string): Promise<Site> {
  const types: Partial<Record<string, string>> = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.startsWith("/some/city/")
      ? pathname.slice("/some/city/".length) || "index.html"
      : "";
    readFile(path.join(folder, name)).then(
      (bytes) =>
        response
          .setHeader("Content-Type", types[path.extname(name)] ?? "application/octet-stream")
          .end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/some/city/`,
    stop: async () => {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Waits until the engine has answered all that was sent to it, stands still, and has been drawn. */
export async function settle(page: Page): Promise<void> {
  await page.evaluate(async () => {
    while (!Object.hasOwn(window, "boulevard")) {
      if (document.querySelector("#curtain button"))
        throw new Error(document.querySelector("#curtain p")?.textContent);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    const { engine, view } = window.boulevard;
    do {
      // Answers come in order, so the frame after these shows all that was asked before.
      const answered = engine.next("places");
      engine.send("places", {});
      await answered;
      engine.send("speed", { speed: engine.status ? engine.status.speed : 1 });
      await engine.next("frame");
    } while (!engine.status?.hash);
    await view.settled();
  });
}
