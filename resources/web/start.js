// Loads the program, and starts it: as the window, or in a hidden frame as a command.
import { Children } from './children.js';
import { Files } from './files.js';
import { Host } from './host.js';
import { tendWindows } from './windows.js';

const curtain = document.getElementById('curtain');

function say(text) {
  document.getElementById('message').textContent = text;
  curtain.hidden = false;
}

// It is compressed here, since not every file server would do that.
async function loadProgram() {
  const response = await fetch(new URL('warpglass.bin', import.meta.url));
  if (!response.ok) throw new Error(`The server answered ${response.status} for warpglass.bin.`);
  const bytes = response.body.pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { 'Content-Type': 'application/wasm' } }));
}

/** `child` is what a parent page has left on this frame, if it is one. */
async function start(child) {
  const program = child?.program ?? (await loadProgram());
  const files = new Files();
  const children = new Children(program, files);
  await createWarpglass({
    arguments: child?.words ?? [],
    host: new Host(files, children, child, curtain),
    qtContainerElements: [document.getElementById('screen')],
    print: (line) => (child ? child.print('out', line) : console.log(line)),
    printErr: (line) => (child ? child.print('err', line) : console.warn(line)),
    instantiateWasm(imports, receive) {
      WebAssembly.instantiate(program, imports).then((instance) => receive(instance, program));
      return {};
    },
    preRun: [({ FS, ENV }) => {
      // A plate is quicker to paint than to pass through WebGL and back.
      ENV.WARPGLASS_GRAPHICS = 'painter';
      // With Qt's input method, the keyboard is lost whenever a menu closes.
      ENV.QT_IM_MODULE = 'none';
      files.attach(FS);
      files.put(child?.files ?? []);
      child ? files.noteWriting() : files.keepAndDownload();
    }],
  });
  if (!child) tendWindows(document.querySelector('#screen > div').shadowRoot);
  // The test and the benchmark run commands with this.
  window.runWarpglass = (words, given) => children.run(words, given);
}

const child = window.frameElement?.warpglassChild;
const crash = (cause) => {
  if (child) return child.crash(cause);
  say(`Warpglass has stopped: ${cause} Reload the page to go on.`);
};
// An exception that leaves the program is nearly always its failure to get memory.
const causeOf = (error) => (error instanceof WebAssembly.Exception ? 'It needed more memory than a page may have.' : `${error}.`);
const isFromProgram = (error) => error instanceof WebAssembly.Exception || error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
addEventListener('error', ({ error }) => isFromProgram(error) && crash(causeOf(error)));
addEventListener('unhandledrejection', ({ reason }) => isFromProgram(reason) && crash(causeOf(reason)));

say('Warpglass is loading…');
start(child).catch((error) => {
  const isTooOld = error instanceof WebAssembly.CompileError || !window.DecompressionStream;
  isTooOld ? say('This browser is too old for Warpglass, which needs WebAssembly with vectors and exceptions.') : crash(causeOf(error));
});
