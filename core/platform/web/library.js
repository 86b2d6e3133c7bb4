// The functions of script.hpp, as a library for Emscripten's linker.
//
// A task pauses through WebAssembly's promise integration (JSPI), which keeps its calls. Its variables are on a
// stack of its own in memory, so the stack pointer is switched here too. The same module also runs in a browser
// without JSPI, where no task ever pauses.
addToLibrary({
  // The stack pointer while no call is under way.
  $restingStack: 0,
  $restingStack__postset: 'addOnPreMain(() => { restingStack = stackSave(); });',
  $restingStack__deps: ['$stackSave'],

  // setTimeout waits at least 4 ms once it is nested, and a whole second in a tab that is out of sight.
  $later: (milliseconds, action) => {
    if (milliseconds > 0) return setTimeout(action, milliseconds);
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      channel.port1.close();
      action();
    };
    channel.port2.postMessage(0);
  },

  webCanPause: () => 'Suspending' in WebAssembly,

  webStartOnStack__deps: ['$wasmTable', '$stackSave', '$stackRestore'],
  webStartOnStack: (entry, context, stackTop) => {
    const callersStack = stackSave();
    stackRestore(stackTop);
    WebAssembly.promising(wasmTable.get(entry))(context);
    stackRestore(callersStack);
  },

  webLeaveStack__deps: ['$restingStack', '$stackRestore'],
  webLeaveStack: () => stackRestore(restingStack),

  webPause__deps: ['$later', '$restingStack', '$stackRestore'],
  webPause__postset: "if ('Suspending' in WebAssembly) _webPause = new WebAssembly.Suspending(_webPause);",
  webPause: (milliseconds) => {
    stackRestore(restingStack);
    return new Promise((resume) => later(milliseconds, resume));
  },

  webStackPointer__deps: ['$stackSave'],
  webStackPointer: () => stackSave(),
  webSetStackPointer__deps: ['$stackRestore'],
  webSetStackPointer: (pointer) => stackRestore(pointer),

  webCallLater__deps: ['$later', '$wasmTable'],
  webCallLater: (milliseconds, callback, context) => {
    later(milliseconds, () => wasmTable.get(callback)(context));
  },

  webCallHost__deps: ['$UTF8ToString', '$stringToNewUTF8'],
  webCallHost: (method, first, second) => {
    const answer = Module['host'][UTF8ToString(method)](UTF8ToString(first), UTF8ToString(second));
    return stringToNewUTF8(typeof answer === 'string' ? answer : '');
  },

  webListen__deps: ['$wasmTable', '$stringToNewUTF8', 'free'],
  webListen: (listener) => {
    Module['host'].listen((event, first = '', second = '') => {
      const texts = [event, first, second].map((text) => stringToNewUTF8(text));
      wasmTable.get(listener)(...texts);
      texts.forEach((text) => _free(text));
    });
  },

  webMemoryLimit: () => {{{ MAXIMUM_MEMORY }}},
});
