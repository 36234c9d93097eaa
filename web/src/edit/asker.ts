import type { Engine } from "../app/engine";
import type { EditCommands, Questions } from "./protocol";

export type Ask = <Type extends keyof Questions>(
  type: Type,
  body: Questions[Type][0],
) => Promise<Questions[Type][1]>;

/** Gives the function that puts a question to the engine. It rejects with the engine's own words. */
export function asker(engine: Engine): Ask {
  const waiting = new Map<number, { resolve: (answer: unknown) => void; reject: (error: Error) => void }>();
  let ticket = 0;
  engine.on("editAnswer", ({ ticket: answered, answer, error }) => {
    const question = waiting.get(answered);
    waiting.delete(answered);
    if (error === undefined) question?.resolve(answer);
    else question?.reject(new Error(error));
  });
  engine.on("lost", () => {
    for (const { reject } of waiting.values()) reject(new Error("the engine is not answering"));
    waiting.clear();
  });
  return (type, body) =>
    new Promise((resolve, reject) => {
      waiting.set(++ticket, { resolve: resolve as (answer: unknown) => void, reject });
      engine.send<keyof EditCommands>(type, { ...body, ticket });
    });
}
