// Fingers: a tap is a click, a swipe turns the wheel, and only a text field brings up the keyboard.

import { cellSize } from "./terminal.js";

const FIELD = 7700; // tui/shell/browser_app.py tells where the field with the focus is
const STILL = 12; // pixels that a finger may move in a tap
const LONG_PRESS = 500; // milliseconds; while the keyboard is up, the phone then offers to paste
const ROWS_A_NOTCH = 2;
const WHEEL_UP = 72; // with Alt, by which a list tells a swipe from a mouse's wheel
const WHEEL_DOWN = 73;
const UNNAMED_KEY = 229;
const EDITS = { insertText: "", insertLineBreak: "\r", deleteContentBackward: "\x7f" };
const KEYS = { Enter: "\r", ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", Escape: "\x1b" };

export function takeTouches(terminal, frame, input, type) {
  const keyboard = new Keyboard(input, type, (text) => terminal.paste(text));
  let field = null;
  let tap = null; // the last one, until a field has answered it or a real key is pressed
  let finger = null;
  let lastScreen = null;

  const isInField = ({ column, row }) => row === field?.row && column >= field.left && column < field.right;

  function cellAt({ clientX, clientY }) {
    const { left, top } = terminal.element.getBoundingClientRect();
    const { width, height } = cellSize(terminal);
    const within = (cells, count) => Math.max(0, Math.min(Math.floor(cells), count - 1));
    return {
      column: within((clientX - left) / width, terminal.cols),
      row: within((clientY - top) / height, terminal.rows),
    };
  }

  const mouse = (button, { column, row }, end = "M") => `\x1b[<${button};${column + 1};${row + 1}${end}`;

  frame.addEventListener("touchstart", ({ touches, timeStamp: since }) => {
    const [{ clientX, clientY }] = touches;
    finger = touches.length === 1 ? { clientX, clientY, since, scrolledTo: clientY, moved: false } : null;
  });

  frame.addEventListener("touchmove", ({ touches: [touch] }) => {
    if (!finger) return;
    finger.moved ||= Math.hypot(touch.clientX - finger.clientX, touch.clientY - finger.clientY) > STILL;
    const notch = ROWS_A_NOTCH * cellSize(terminal).height;
    const notches = Math.trunc((touch.clientY - finger.scrolledTo) / notch);
    finger.scrolledTo += notches * notch;
    if (notches) type(mouse(notches > 0 ? WHEEL_UP : WHEEL_DOWN, cellAt(finger)).repeat(Math.abs(notches)));
  });

  frame.addEventListener("touchend", (event) => {
    if (finger && event.target === input && event.timeStamp - finger.since > LONG_PRESS) return;
    if (event.cancelable) event.preventDefault(); // or the browser would make a mouse's click of it too
    if (!finger || finger.moved) return;
    tap = cellAt(finger);
    finger = null;
    type(mouse(0, tap) + mouse(0, tap, "m"));
    keyboard.forget();
    if (isInField(tap)) keyboard.show(); // an iPhone shows its keyboard only during a tap
  });

  terminal.parser.registerOscHandler(FIELD, (text) => {
    const [row, left, right, kind, screen] = text.split(";");
    const isSameScreen = screen === lastScreen;
    const asked = isSameScreen && field?.asks;
    lastScreen = screen;
    field = kind ? { row: Number(row), left: Number(left), right: Number(right), asks: kind === "asks" } : null;
    if (field && tap && field.asks && !asked) keyboard.show();
    else if (field && tap && isSameScreen && isInField(tap)) keyboard.show();
    else if (!field || (!field.asks && (asked || !isSameScreen))) keyboard.hide();
    if (field) tap = null;
    if (document.activeElement === document.body) terminal.focus();
    return true;
  });

  terminal.onKey(() => (tap = null));
  terminal.textarea.inputMode = "none"; // it is for keyboards with real keys
  takeUnnamedKeys(terminal, type);
}

// Android names no key, and only changes the text. The terminal would look at that a moment later, and
// after two quick keys send the second one twice.
function takeUnnamedKeys(terminal, type) {
  let isUnnamed = false;
  const first = { capture: true };
  terminal.element.addEventListener("keydown", (event) => {
    isUnnamed = event.keyCode === UNNAMED_KEY && !event.isComposing;
    if (isUnnamed) event.stopPropagation();
  }, first);
  terminal.element.addEventListener("input", (event) => {
    if (!isUnnamed || event.isComposing || !(event.inputType in EDITS)) return;
    event.stopPropagation();
    type(EDITS[event.inputType] || event.data);
    terminal.textarea.value = "";
  }, first);
}

// A phone's keyboard rewrites whole words instead of pressing keys, so the changes to a field are passed on.
class Keyboard {
  static #FILLER = " "; // gives Backspace something to erase
  #input;
  #type;
  #paste;
  #sent = "";

  constructor(input, type, paste) {
    this.#input = input;
    this.#type = type;
    this.#paste = paste;
    input.addEventListener("pointermove", ({ pointerType }) => pointerType === "mouse" && this.hide());
    input.addEventListener("paste", (event) => {
      event.preventDefault();
      paste(event.clipboardData.getData("text/plain"));
      this.forget();
    });
    input.addEventListener("input", () => this.#passOn());
    input.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      type(KEYS[event.key]);
      this.forget();
    });
  }

  show() {
    if (document.activeElement !== this.#input) this.forget();
    // One that was swiped away has left the focus here, and would not come back for it.
    if (visualViewport.height * visualViewport.scale > innerHeight - 100) this.#input.blur();
    this.#input.focus({ preventScroll: true });
  }

  hide() {
    this.#input.blur();
  }

  forget() {
    this.#input.value = this.#sent = Keyboard.#FILLER;
  }

  #passOn() {
    const [before, now] = [[...this.#sent], [...this.#input.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    const added = now.slice(same).join("");
    const removed = before.slice(same).join("");
    // The field may be full, and hold less than was typed. Only the room knows, so it makes the correction.
    const corrects = same > 0 && (before.length - same > 1 || (removed && added)) && !added.includes("\n");
    if (corrects) {
      this.#type(`\x1b[200~\b${removed}\b${added}\x1b[201~`);
    } else {
      this.#type("\x7f".repeat(before.length - same));
      if (/\n./.test(added)) this.#paste(added); // from the keyboard's own clipboard
      else this.#type(added);
    }
    this.#sent = this.#input.value;
    if (!this.#sent) this.forget();
  }
}
