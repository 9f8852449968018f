// Fingers: a tap is a click, a swipe turns the wheel, and only a text field brings up the keyboard.

import { cellSize } from "./terminal.js";

const FIELD = 7700; // tui/shell/browser_app.py tells the row of the field that has the focus
const STILL = 12; // pixels that a finger may move in a tap
const ANSWER_TIME = 5000; // milliseconds in which a field that opens counts as opened by the tap
const ROWS_A_NOTCH = 2;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;
const KEYS = { Enter: "\r", ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", Escape: "\x1b" };

export function takeTouches(terminal, frame, input, type) {
  const keyboard = new Keyboard(input, type);
  let fieldRow = null;
  let fieldAsks = false;
  let tappedAt = -Infinity;
  let finger = null;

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

  frame.addEventListener("touchstart", ({ touches }) => {
    const [{ clientX, clientY }] = touches;
    finger = touches.length === 1 ? { clientX, clientY, scrolledTo: clientY, moved: false } : null;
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
    if (event.cancelable) event.preventDefault(); // or the browser would make a mouse's click of it too
    if (!finger || finger.moved) return;
    const cell = cellAt(finger);
    finger = null;
    tappedAt = performance.now();
    type(mouse(0, cell) + mouse(0, cell, "m"));
    keyboard.forget();
    // An iPhone shows its keyboard only during a tap.
    if (cell.row === fieldRow) keyboard.show();
  });

  terminal.parser.registerOscHandler(FIELD, (text) => {
    const [row, kind] = text.split(";");
    const asked = fieldAsks;
    fieldRow = text ? Number(row) : null;
    fieldAsks = kind === "asks";
    if (fieldAsks && performance.now() - tappedAt < ANSWER_TIME) keyboard.show();
    else if (!text || (asked && !fieldAsks)) keyboard.hide();
    if (!text && document.activeElement === document.body) terminal.focus();
    return true;
  });

  terminal.textarea.inputMode = "none"; // it is for keyboards with real keys
}

// A phone's keyboard rewrites whole words instead of pressing keys, so the changes to a field are passed on.
class Keyboard {
  static #FILLER = " "; // gives Backspace something to erase
  #input;
  #type;
  #sent = "";

  constructor(input, type) {
    this.#input = input;
    this.#type = type;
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
    const keys = "\x7f".repeat(before.length - same) + now.slice(same).join("");
    if (keys) this.#type(keys);
    this.#sent = this.#input.value;
    if (!this.#sent) this.forget();
  }
}
