// Commands of the program, each in a hidden frame, as a desktop runs them in child processes. A child gets the
// files that its arguments name, and gives back those that it has written.

class Child {
  words = [];
  files = [];
  output = { out: '', err: '' };
  status = null;
  #frame = document.createElement('iframe');
  #finish;

  constructor(program) {
    this.program = program;
  }

  /** It resolves to the files that the child has written. */
  start() {
    Object.assign(this.#frame, { warpglassChild: this, className: 'child', inert: true, src: location.pathname });
    document.body.append(this.#frame);
    return new Promise((resolve) => (this.#finish = resolve));
  }

  print(stream, line) {
    this.output[stream] += `${line}\n`;
  }

  exit(status, written) {
    this.#finish({ status, written });
  }

  crash(cause) {
    this.print('err', cause);
    this.exit(2, []);
  }

  remove() {
    this.#frame.remove();
  }
}

export class Children {
  #program;
  #files;
  #byId = new Map();
  #count = 0;

  constructor(program, files) {
    this.#program = program;
    this.#files = files;
  }

  make() {
    const id = String(++this.#count);
    this.#byId.set(id, new Child(this.#program));
    return id;
  }

  get(id) {
    return this.#byId.get(id);
  }

  async start(id) {
    const child = this.get(id);
    child.files = this.#files.take(child.words);
    const { status, written } = await child.start();
    if (!this.#byId.has(id)) return;
    this.#files.save(written);
    child.status = status;
  }

  remove(id) {
    this.get(id).remove();
    this.#byId.delete(id);
  }

  /** Runs a command on these files, and gives its status, its output and the files that it has written. */
  async run(words, files = []) {
    const child = Object.assign(new Child(this.#program), { words, files });
    const ending = await child.start();
    child.remove();
    return { ...ending, ...child.output };
  }
}
