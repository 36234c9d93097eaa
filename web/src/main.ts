import { furnishCity } from "./app/city";
import { openShell } from "./app/shell";
import { furnishRace } from "./drive/race";

void openShell((shell) => (shell.hello.session === "race" ? furnishRace(shell) : furnishCity(shell)));
