#!/usr/bin/env bash
# Builds the players that `hotcel pack` puts games into, on Debian or Ubuntu, and installs what that needs.
#
#   dist/players.sh [linux] [windows] [web]    those, or all, into the folder where `pack` looks
#   dist/players.sh release                    an archive of hotcel with all three for each desktop, in target/dist
#
# PLAYERS names another folder, and PROFILE=quick builds larger and slower players sooner.
set -euo pipefail
cd "$(dirname "$0")/.."

players=${PLAYERS:-${XDG_DATA_HOME:-$HOME/.local/share}/hotcel-players}
profile=${PROFILE:-release}
# Panic messages name the libraries' files, and would show whose computer built them.
[ "$profile" = quick ] || export RUSTFLAGS="${RUSTFLAGS:-} --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo"
windows=x86_64-pc-windows-gnu
web=wasm32-unknown-emscripten

linux() {
  cargo build --locked --profile "$profile" --target-dir target/linux
  cp "target/linux/$profile/hotcel-player" "$players/hotcel-player"
  cp "target/linux/$profile/hotcel-player" "$players/hotcel-player-linux"
}

windows() {
  dist/install.sh gcc-mingw-w64-x86-64
  local build=(build --locked --profile "$profile" --target "$windows" --target-dir target/windows)
  if rustup target list --installed 2> /dev/null | grep -qx "$windows"; then
    cargo "${build[@]}"
  else
    # Debian's compiler comes with the source of its standard library.
    dist/install.sh rustc-web cargo-web rust-web-src
    RUSTC=/usr/bin/rustc RUSTC_BOOTSTRAP=1 /usr/bin/cargo "${build[@]}" -Zbuild-std
  fi
  cp "target/windows/$windows/$profile/hotcel-player.exe" "$players"
}

web() {
  local tools=$PWD/target/tools/cross profile=${PROFILE:-web}
  [ -x "$tools/bin/emcc" ] ||
    micromamba create --quiet --yes --prefix "$tools" --channel conda-forge rust=1.93.1 "rust-std-$web=1.93.1" emscripten=4.0.9
  micromamba run --prefix "$tools" cargo build --locked --profile "$profile" --target "$web" --target-dir target/web --bin hotcel-player
  local built=target/web/$web/$profile miniquad
  miniquad=$(cargo metadata --locked --format-version 1 | grep -o '"[^"]*/miniquad-[0-9.]*/Cargo.toml"' | tr -d '"')
  cat "$(dirname "$miniquad")/js/gl.js" "$built/hotcel-player.js" > "$players/hotcel-player.js"
  if [ "$profile" = web ]; then
    "$tools/bin/wasm-opt" -Os --detect-features --enable-bulk-memory --enable-exception-handling \
      --enable-nontrapping-float-to-int --enable-sign-ext "$built/hotcel_player.wasm" -o "$players/hotcel-player.wasm"
  else
    cp "$built/hotcel_player.wasm" "$players/hotcel-player.wasm"
  fi
}

release() {
  local name players
  name=hotcel-$(cargo pkgid | sed 's/.*[#@]//') players=target/dist/$name
  rm -rf target/dist && mkdir -p "$players"
  dist/install.sh zip
  linux
  windows
  web
  cp -r LICENSE README.md CHANGELOG.md docs "$players"
  cp src/ship/notices.txt "$players/NOTICES.txt"
  cp "target/linux/$profile/hotcel" "target/windows/$windows/$profile/hotcel.exe" "$players"
  tar --directory target/dist --exclude hotcel.exe --exclude hotcel-player-linux -czf "target/dist/$name-linux.tar.gz" "$name"
  (cd target/dist && zip -qr "$name-windows.zip" "$name" --exclude "$name/hotcel" "$name/hotcel-player")
}

[ $# -gt 0 ] || set -- linux windows web
for target; do
  case $target in
    linux | windows | web) mkdir -p "$players"; "$target" ;;
    release) release ;;
    *) echo "usage: $0 [linux] [windows] [web] | release" >&2 && exit 2 ;;
  esac
done
