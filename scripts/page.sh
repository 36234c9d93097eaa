# shellcheck shell=bash
# Fills build/page, whose files the program takes in when it is next built. It is sourced by ./dev.

# is_current STAMP PATH...: whether nothing under those paths has changed since the stamp was made.
is_current() { [[ -f $1 && -z $(find "${@:2}" -newer "$1" -print -quit) ]]; }

need_node_modules() {
  has_program npm || need page
  one_at_a_time npm install_node_modules
}

install_node_modules() {
  cmp -s web/package-lock.json web/node_modules/.installed && return
  say "installing the packages of web/package.json in web/node_modules"
  npm ci --prefix web --ignore-scripts --no-audit --no-fund --loglevel error >&2
  cp web/package-lock.json web/node_modules/.installed
}

build_page() {
  need_node_modules
  [[ -f build/page/index.html ]] && is_current build/page.stamp web/{src,public,index.html,vite.config.ts,package-lock.json} && return
  say "building the page"
  npm run --prefix web --silent build -- --logLevel warn >&2
  mkdir -p build/page
  find build/page -mindepth 1 -not -name 'engine.*' -delete
  cp -r web/dist/. build/page
  touch build/page.stamp
}

# compile_wasm TARGET...
compile_wasm() {
  has_program emcmake || need wasm
  # Debian's Emscripten looks for its Node modules here only when told to.
  export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
  [[ -f build-wasm/build.ninja ]] || emcmake cmake --log-level=WARNING --preset wasm >/dev/null
  compile build-wasm "$@"
}

build_engine() {
  compile_wasm engine
  mkdir -p build/page
  cp --update build-wasm/engine.{js,wasm} build/page
  touch build/engine.stamp
}

# An engine from older sources would publish a city that runs differently.
drop_stale_engine() {
  is_current build/engine.stamp src apps/wasm || rm -f build/page/engine.{js,wasm}
}

# can_have PROGRAM GROUP: whether the program is there, or could be installed.
can_have() { has_program "$1" || { (need "$2") && has_program "$1"; }; }
