// Loads the player and the game, and lends them the page's storage, sound and pads.
// `canvas`, `importObject`, `wasm_memory` and `wasm_exports` are miniquad's, and `createPlayer` is emscripten's.
"use strict";

/** `host/audio/browser.rs` has the same. */
const SAMPLE_RATE = 48000;
const FRAMES_A_BUFFER = 2048;

const loading = document.getElementById("loading");

/** @param {string} path @returns {Promise<Uint8Array>} */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      loading.lastElementChild.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** A browser allows sound only after a click or a key. */
function startSound() {
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const source = context.createScriptProcessor(FRAMES_A_BUFFER, 0, 2);
  source.onaudioprocess = ({ outputBuffer }) => {
    const address = wasm_exports.hotcel_mix(FRAMES_A_BUFFER);
    const samples = new Float32Array(wasm_memory.buffer, address, FRAMES_A_BUFFER * 2);
    for (const side of [0, 1]) {
      const channel = outputBuffer.getChannelData(side);
      for (let frame = 0; frame < FRAMES_A_BUFFER; frame++) channel[frame] = samples[frame * 2 + side];
    }
  };
  source.connect(context.destination);
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => context.resume());
  document.addEventListener("visibilitychange", () => (document.hidden ? context.suspend() : context.resume()));
}

/** The controls' numbers are those of `host/pads/browser.rs`. */
function watchPads() {
  const known = new Map();
  const tell = (pad, control, x, y = 0) => {
    if (known.get(`${pad} ${control}`) !== `${x} ${y}`) wasm_exports.hotcel_pad(pad, control, x, y);
    known.set(`${pad} ${control}`, `${x} ${y}`);
  };
  const poll = () => {
    navigator.getGamepads?.().forEach((pad, index) => {
      if (pad || known.has(`${index} -3`)) tell(index, -3, pad ? 1 : 0);
      pad?.buttons.forEach((button, control) => tell(index, control, button.value));
      if (pad) for (const stick of [0, 1]) tell(index, -1 - stick, pad.axes[stick * 2] ?? 0, pad.axes[stick * 2 + 1] ?? 0);
    });
    requestAnimationFrame(poll);
  };
  // The player listens from its first frame on.
  requestAnimationFrame(poll);
}

/** @returns {Promise<object>} emscripten's module, with the game's files and saves in place. */
async function loadPlayer() {
  const [module, game] = await Promise.all([download("player.wasm"), download("game.zip")]);
  const player = await new Promise((resolve, reject) =>
    createPlayer({
      preRun: [({ ENV }) => (ENV.XDG_DATA_HOME = "/data")],
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, { ...imports, env: { ...imports.env, ...importObject.env } }).then(({ instance }) => {
          wasm_exports = instance.exports;
          wasm_memory = instance.exports.memory;
          done(instance);
        }, reject);
      },
    }).then(resolve, reject),
  );
  player.FS.writeFile("game.zip", game);

  // The path names the database, and a host such as itch.io gives all of its games one origin.
  const saves = `/data/hotcel/${document.body.dataset.id}`;
  player.FS.mkdirTree(saves);
  player.FS.mount(player.IDBFS, { autoPersist: true }, saves);
  const failure = await new Promise((resolve) => player.FS.syncfs(true, resolve));
  if (failure) console.warn("saves will not outlive this page:", failure);
  return player;
}

loadPlayer()
  .then((player) => {
    if (player.callMain([])) throw new Error("the browser's console has the reason");
    startSound();
    watchPads();
    loading.remove();
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("pointerdown", () => canvas.focus());
    canvas.focus();
  })
  .catch((error) => (loading.textContent = `The game could not start: ${error.message}`));
