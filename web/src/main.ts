import { furnishCity } from "./app/city";
import { openShell } from "./app/shell";

void openShell(furnishCity);
