// The page of the room: it joins the terminal to the line, and says so when there is no line.

import { Line } from "./line.js";
import { fit, openTerminal } from "./terminal.js";
import { takeTouches } from "./touch.js";

const CLIPBOARD = 52; // an operating system command
const SETTLING = 100; // milliseconds after the window's last change, until the room hears of it
const EXPLAIN_AFTER = 6000; // milliseconds without a line, until the page says what may be wrong
const ESCAPE = "\x1b[27u"; // the room need not wait to see whether more follows
const NEXT_GAME = "\x0e"; // Ctrl+N, which most browsers keep for themselves

const element = (id) => document.getElementById(id);
const frame = element("window");
export const terminal = await openTerminal(element("terminal"));

let hasOpened = false;
let explaining = null;

function explainSoon() {
  const explain = () => (element(hasOpened ? "still-broken" : "never-opened").hidden = false);
  explaining ??= setTimeout(explain, EXPLAIN_AFTER);
}

function stopExplaining() {
  clearTimeout(explaining);
  explaining = null;
  element("still-broken").hidden = element("never-opened").hidden = true;
}

const line = new Line({
  query() {
    const query = { columns: terminal.cols, rows: terminal.rows };
    const table = new URLSearchParams(location.search).get("table");
    if (table) query.table = table;
    if (matchMedia("(prefers-reduced-motion)").matches) query.still = "";
    if (matchMedia("(pointer: coarse)").matches) query.touch = "";
    if (navigator.platform.startsWith("Mac")) query.mac = ""; // there Ctrl+N is free
    this.asked = query;
    return query;
  },
  opened() {
    hasOpened = true;
    stopExplaining();
    history.replaceState(null, "", "/"); // a reload leads to where the guest is by then
    element("veil").hidden = element("last-words").hidden = true;
    const { columns, rows } = this.asked;
    if (columns !== terminal.cols || rows !== terminal.rows) line.resize(terminal.cols, terminal.rows);
    if (document.activeElement === document.body) terminal.focus();
  },
  output(bytes) {
    terminal.write(bytes);
  },
  download() {
    Object.assign(document.createElement("a"), { href: "/download", download: "" }).click();
  },
  broken() {
    explainSoon();
    element("veil").hidden = element("connecting").hidden = false;
    element("ways").hidden = true;
  },
  ended(why, lines) {
    stopExplaining();
    if (why === "unknown") return location.reload();
    const words = element("last-words");
    words.textContent = lines.join("\n") || words.dataset.usual;
    element("veil").hidden = words.hidden = element("ways").hidden = false;
    element("connecting").hidden = true;
    element("ways").querySelector("a").focus();
    document.title = usualTitle;
  },
});

const usualTitle = document.title;
const type = (text) => line.type(text === "\x1b" ? ESCAPE : text);

terminal.onData(type);
terminal.onTitleChange((title) => (document.title = title));
terminal.onBell(ring);
terminal.parser.registerOscHandler(CLIPBOARD, copy);
terminal.attachCustomKeyEventHandler(isForTheRoom);
takeTouches(terminal, frame, element("typing"), type);

function isForTheRoom(event) {
  // By the letter, and not by the key: on a Mac and with AltGr, that key makes ñ and ń.
  if (event.altKey && !event.ctrlKey && event.key.toLowerCase() === "n") {
    event.preventDefault();
    if (event.type === "keydown") type(NEXT_GAME);
    return false;
  }
  const pastesReloadsOrZooms = event.ctrlKey && !event.altKey && "vr+-0".includes(event.key);
  return !(pastesReloadsOrZooms || /^F\d/.test(event.key));
}

// Without TLS a page has no `navigator.clipboard`, but the older way is open.
function copy(command) {
  const bytes = Uint8Array.from(atob(command.split(";")[1]), (letter) => letter.charCodeAt(0));
  const fill = (event) => {
    event.clipboardData.setData("text/plain", new TextDecoder().decode(bytes));
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return true;
}

// Browsers allow neither before the guest has touched the page.
function ring() {
  if (!navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(80);
  const audio = new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.15, 0).exponentialRampToValueAtTime(0.001, 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  setTimeout(() => audio.close(), 600);
}

let settling;
function refit() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    fit(terminal, frame, document.activeElement === element("typing"));
    line.resize(terminal.cols, terminal.rows);
  }, SETTLING);
}

addEventListener("resize", refit);
visualViewport.addEventListener("resize", refit);
for (const wakes of ["online", "pageshow"]) addEventListener(wakes, () => line.check());
addEventListener("pagehide", (event) => event.persisted || line.leave());
document.addEventListener("visibilitychange", () => document.hidden || line.check());
element("ways").addEventListener("submit", (event) => {
  if (!confirm(event.target.dataset.question)) event.preventDefault();
});

fit(terminal, frame);
explainSoon();
line.connect();
