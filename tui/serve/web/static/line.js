// The line to the room. It reconnects by itself, and each input arrives once. session.py is the other end.

const ASK_AFTER = 1000; // milliseconds after an input, until the room is asked whether it came
const PATIENCE = 5000; // for any answer, before the line counts as broken
const PAUSES = [0, 500, 1000, 2000, 4000]; // between tries
const LONGEST_INPUT = 16384; // bytes; a longer paste goes in pieces
const PASSING = ["stopping", "not-reading"]; // ends after which the page comes again by itself
const BROKEN = 4000; // a close code after which the session waits for a new socket

export class Line {
  #page;
  #socket = null;
  #session = "";
  #isOpen = false;
  #isOver = false;
  #unconfirmed = [];
  #confirmed = 0;
  #tries = 0;
  #asking = null;
  #waiting = null;

  // `page` has query(), and hears of opened(), output(bytes), download(), broken() and ended(why, lines).
  constructor(page) {
    this.#page = page;
  }

  connect() {
    this.#drop();
    const query = new URLSearchParams({ ...this.#page.query(), tab: this.#session });
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws?${query}`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = (event) => this.#hear(event.data);
    this.#socket.onclose = () => this.#retry();
    this.#waiting = setTimeout(() => this.#retry(), 4 * PATIENCE);
  }

  // Without a line nothing is taken, since the guest cannot see what it would do.
  type(text) {
    if (!this.#isOpen) return;
    const bytes = new TextEncoder().encode(text);
    for (let at = 0; at < bytes.length; at += LONGEST_INPUT) {
      const input = bytes.slice(at, at + LONGEST_INPUT);
      this.#unconfirmed.push(input);
      this.#socket.send(input);
    }
    this.#asking ??= setTimeout(() => this.check(), ASK_AFTER);
  }

  resize(columns, rows) {
    if (this.#isOpen) this.#socket.send(JSON.stringify(["size", columns, rows]));
  }

  // A phone that wakes may hold a socket that only looks open.
  check() {
    clearTimeout(this.#asking);
    this.#asking = null;
    if (this.#isOpen) {
      this.#socket.send(JSON.stringify(["ping"]));
      this.#waiting ??= setTimeout(() => this.#retry(), PATIENCE);
    } else if (!this.#socket && !this.#isOver) {
      this.connect();
    }
  }

  // The page is closed for good, so the session ends at once. The socket's own close code cannot say that:
  // it is the same for a page that Safari only suspends.
  leave() {
    navigator.sendBeacon(`/closed?tab=${this.#session}`);
  }

  #hear(data) {
    clearTimeout(this.#waiting);
    this.#waiting = null;
    if (typeof data !== "string") return this.#page.output(new Uint8Array(data));
    const [kind, ...details] = JSON.parse(data);
    if (kind === "hello") this.#begin(...details);
    if (kind === "pong") this.#confirm(...details);
    if (kind === "download") this.#page.download();
    if (kind === "end") this.#end(...details);
  }

  // A new session may show something else than the inputs were meant for, so it gets none of them.
  #begin(session, received) {
    if (session !== this.#session) this.#unconfirmed = [];
    this.#confirm(received);
    for (const input of this.#unconfirmed) this.#socket.send(input);
    this.#session = session;
    this.#isOpen = true;
    this.#tries = 0;
    this.#page.opened();
  }

  #confirm(received) {
    this.#unconfirmed.splice(0, received - this.#confirmed);
    this.#confirmed = received;
  }

  #end(why, lines) {
    this.#isOver = !PASSING.includes(why);
    this.#page.ended(why, lines);
    this.#tries = 2;
    if (this.#isOver) this.#drop();
    else this.#retry();
  }

  #retry() {
    this.#drop();
    this.#page.broken();
    this.#waiting = setTimeout(() => this.connect(), PAUSES[this.#tries++] ?? PAUSES.at(-1));
  }

  #drop() {
    clearTimeout(this.#waiting);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close(BROKEN);
    }
    this.#socket = this.#waiting = null;
    this.#isOpen = false;
  }
}
