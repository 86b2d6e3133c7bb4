// The program's files, which are in memory.
//
// What it writes below its home is also kept in the browser's storage, which all tabs of the site share, as the
// windows on a desktop share a disk. What it writes into its working folder is downloaded. It writes each file
// under another name and renames it when it is whole, so renaming is what is watched.

const HOME = '/home/web_user/';
const WORKING_FOLDER = '/files/';
// Several sites may share one host, and so one storage.
const PREFIX = `warpglass:${new URL('.', location.href).pathname}:`;
const NO_SPACE = 51;
const NOT_ALLOWED = 2;

function download(name, bytes) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Storage holds text, so each byte becomes a letter. */
function textOf(bytes) {
  let text = '';
  for (let start = 0; start < bytes.length; start += 8192) text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  return text;
}

export class Files {
  written = new Set();
  #fs;

  /** `fs` is Emscripten's file system. */
  attach(fs) {
    this.#fs = fs;
    fs.mkdirTree(WORKING_FOLDER);
    fs.chdir(WORKING_FOLDER);
    // This is where the program looks for its own path.
    fs.symlink('/warpglass', '/proc/self/exe');
  }

  #pathOf(name) {
    return name.startsWith('/') ? name : WORKING_FOLDER + name;
  }

  /** Writes pairs of a path and its bytes. Nothing is kept or downloaded. */
  put(files) {
    for (const [name, bytes] of files) {
      const path = this.#pathOf(name);
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      this.#fs.writeFile(path, new Uint8Array(bytes));
    }
  }

  /** The same, but as if the program had written them. */
  save(files) {
    for (const [name, bytes] of files) {
      this.put([[`${name}.part`, bytes]]);
      this.#fs.rename(this.#pathOf(`${name}.part`), this.#pathOf(name));
    }
  }

  /** The files among these names, as put() takes them. */
  take(names) {
    const fs = this.#fs;
    const isFile = (name) => fs.isFile(fs.analyzePath(this.#pathOf(name)).object?.mode ?? 0);
    return names.filter(isFile).map((name) => [name, fs.readFile(name)]);
  }

  /** From now on `written` has the names of the files that the program writes outside its home. */
  noteWriting() {
    const { rename } = this.#fs;
    this.#fs.rename = (from, to) => {
      rename(from, to);
      if (!to.startsWith(HOME)) this.written.add(to);
    };
  }

  keepAndDownload() {
    const fs = this.#fs;
    const { rename, unlink } = fs;
    const inStorage = (change) => {
      try {
        change();
      } catch (error) {
        throw new fs.ErrnoError(error.name === 'QuotaExceededError' ? NO_SPACE : NOT_ALLOWED);
      }
    };
    fs.rename = (from, to) => {
      const path = this.#pathOf(to);
      if (path.startsWith(HOME)) inStorage(() => localStorage.setItem(PREFIX + path, textOf(fs.readFile(from))));
      rename(from, to);
      if (path.startsWith(WORKING_FOLDER)) download(path.slice(WORKING_FOLDER.length), fs.readFile(to));
    };
    fs.unlink = (path) => {
      unlink(path);
      if (path.startsWith(HOME)) inStorage(() => localStorage.removeItem(PREFIX + path));
    };

    const follow = (key, text) => {
      if (!key?.startsWith(PREFIX + HOME)) return;
      const path = key.slice(PREFIX.length);
      if (text !== null) this.put([[path, Uint8Array.from(text, (letter) => letter.charCodeAt(0))]]);
      else if (fs.analyzePath(path).exists) unlink(path);
    };
    addEventListener('storage', ({ key, newValue }) => follow(key, newValue));
    try {
      for (const [key, text] of Object.entries(localStorage)) follow(key, text);
    } catch {
      // Storage is forbidden. The program's first write fails for the same reason, and it then tells the user.
    }
  }
}
