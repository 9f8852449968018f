// The terminal of textual-serve, without its socket, and with cells of a size that suits the window.
// Its script exports nothing, so all that rests on its private names is here.

const UPRIGHT = { columns: 44, rows: 30 };
const WIDE = { columns: 80, rows: 24 };
const PHONE_WIDTH = 700; // pixels; a window that is upright and narrower gets the phone's layout
const SMALLEST_FONT = 7;
const LARGEST_FONT = 20;

let fittedWidth = 0;

// The script takes this for itself, and must wait for the font.
const startStock = window.onload;
window.onload = null;

export async function openTerminal(element) {
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  if (await misreportsPixels()) delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

  // It shows itself when it stores these two add-ons, and gets idle ones back. The first fails where there
  // is no WebGL, and the second would make links of chat.
  const unwanted = ["webglAddon", "weblinksAddon"];
  let stock;
  for (const name of unwanted) {
    Object.defineProperty(Object.prototype, name, {
      configurable: true,
      get: () => ({ activate() {}, dispose() {} }),
      set() {
        stock = Object.assign(this, { connect() {}, fit() {} });
      },
    });
  }
  element.classList.add("textual-terminal");
  try {
    startStock();
  } finally {
    for (const name of unwanted) delete Object.prototype[name];
    element.classList.remove("textual-terminal");
  }
  stock.socket = { send() {} };
  stock.terminal.options.theme = { background: "#171d1b" };
  return stock.terminal;
}

// A Chromium that poses as a phone does, and the terminal would draw too large. It can do without, as in Safari.
function misreportsPixels() {
  return new Promise((answer) => {
    const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize: pixels }]) => {
      observer.disconnect();
      answer(pixels && Math.abs(pixels[0].inlineSize - contentRect.width * devicePixelRatio) > 2);
    });
    observer.observe(document.documentElement);
  });
}

export function cellSize(terminal) {
  return terminal._core._renderService.dimensions.css.cell;
}

// A phone's keyboard takes rows away, and leaves their size alone.
export function fit(terminal, frame, hasKeyboard = false) {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  if (!hasKeyboard || width !== fittedWidth) sizeCells(terminal, width, height);
  fittedWidth = width;
  const seen = Math.min(height, Math.round(visualViewport.height * visualViewport.scale));
  const cell = cellSize(terminal);
  frame.style.height = `${seen}px`;
  terminal.resize(Math.floor(width / cell.width), Math.max(1, Math.floor(seen / cell.height)));
}

// The largest of which enough fit.
function sizeCells(terminal, width, height) {
  const wanted = width < height && width < PHONE_WIDTH ? UPRIGHT : WIDE;
  for (let size = LARGEST_FONT; size >= SMALLEST_FONT; size -= 0.25) {
    terminal.options.fontSize = size;
    const cell = cellSize(terminal);
    const excess = Math.max((wanted.columns * cell.width) / width, (wanted.rows * cell.height) / height);
    if (excess <= 1) break;
    if (excess > 1.2) size = Math.max(SMALLEST_FONT + 0.25, Math.ceil((size / excess) * 1.1));
  }
}
