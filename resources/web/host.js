// What the program asks of its page. core/platform/web calls these methods by name, with texts.

// The program's own limits are for each kind of file. This one only keeps the page from running out of memory first.
const MOST_FILE_BYTES = 256 * 2 ** 20;
const TOO_LARGE = 'A browser opens files of at most 256 MiB.';

export class Host {
  #files;
  #children;
  #child;
  #curtain;
  #tell;

  constructor(files, children, child, curtain) {
    this.#files = files;
    this.#children = children;
    this.#child = child;
    this.#curtain = curtain;
  }

  listen(tell) {
    this.#tell = tell;
    const followLink = () => location.hash.length > 1 && tell('link', location.href);
    addEventListener('hashchange', followLink);
    addEventListener('pagehide', () => tell('leaving'));
    document.addEventListener('visibilitychange', () => document.hidden && tell('leaving'));
    document.addEventListener('fullscreenchange', () => document.fullscreenElement || tell('fullScreenEnded'));
    // Qt does not get to see these, since it has no path for a dropped file.
    for (const kind of ['dragenter', 'dragover', 'dragleave', 'drop']) {
      addEventListener(kind, (event) => {
        event.preventDefault();
        event.stopPropagation();
        if (kind === 'drop') this.#takeDrop(event.dataTransfer);
      }, { capture: true });
    }
    followLink();
  }

  #takeDrop(data) {
    const text = data.getData('text/plain').trim();
    if (data.files.length > 0) this.#copy(data.files[0].name, data.files[0].stream(), 'file');
    else if (/^https?:.*#/.test(text)) this.#tell('link', text);
  }

  async #copy(name, stream, event) {
    const pieces = [];
    try {
      let size = 0;
      for (let reader = stream.getReader(), piece; !(piece = await reader.read()).done; pieces.push(piece.value)) {
        size += piece.value.length;
        if (size > MOST_FILE_BYTES) return reader.cancel(), this.#tell('failure', name, TOO_LARGE);
      }
      this.#files.put([[name, await new Blob(pieces).arrayBuffer()]]);
    } catch {
      return this.#tell('failure', name, 'It could not be read. A folder cannot be opened in a browser.');
    }
    this.#tell(event, name);
  }

  async fetchSiteFile(address) {
    const refuse = (cause) => this.#tell('failure', address.slice(0, 200), cause);
    let response, name;
    try {
      const url = new URL(address, location.href);
      if (url.origin !== location.origin) return refuse('A link can open only files of this site.');
      name = decodeURIComponent(url.pathname).split('/').pop();
      if (!/\.(warpglass|warpdeck)$/i.test(name)) return refuse('A link can open only scenes and decks.');
      response = await fetch(url, { mode: 'same-origin', cache: 'no-cache' });
    } catch {
      return refuse('It could not be fetched from this site.');
    }
    response.ok ? this.#copy(name, response.body, 'file') : refuse(`The server answered ${response.status} ${response.statusText}.`);
  }

  chooseFile(suffixes) {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: suffixes });
    input.onchange = () => input.files.length > 0 && this.#copy(input.files[0].name, input.files[0].stream(), 'chosen');
    input.click();
  }

  address() {
    return location.href.split('#')[0];
  }

  forgetLink() {
    history.replaceState(null, '', this.address());
  }

  showProgram() {
    if (this.#curtain.hidden) return;
    this.#curtain.hidden = true;
    performance.mark('first picture');
  }

  // Where the browser refuses, the program still fills the page.
  enterFullScreen() {
    if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  }

  leaveFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
  }

  makeChild() {
    return this.#children.make();
  }

  addChildArgument(id, word) {
    this.#children.get(id).words.push(word);
  }

  startChild(id) {
    this.#children.start(id);
  }

  childStatus(id) {
    return String(this.#children.get(id).status ?? '');
  }

  takeChildOutput(id, stream) {
    const { output } = this.#children.get(id);
    const text = output[stream];
    output[stream] = '';
    return text;
  }

  removeChild(id) {
    this.#children.remove(id);
  }

  exit(status) {
    this.#child.exit(Number(status), this.#files.take([...this.#files.written]));
  }
}
