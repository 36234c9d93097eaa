#!/usr/bin/env bash
# compare_hashes.sh NATIVE SCRIPT: runs both builds of town_hashes, and fails unless they print the same.
set -euo pipefail

native=$("$1" native)
# Emscripten 3.1.6 would hand a file's path to the fetch() of Node 18 and later, which takes only addresses.
wasm=$(node --eval 'delete globalThis.fetch; require(require("path").resolve(process.argv[1]))' "$2" wasm)
diff --label native --label WebAssembly --unified <(echo "$native") <(echo "$wasm")
echo "$wasm"
echo "WebAssembly gives the native hashes"
