// Writing and drawing on a canvas, with every text measured to fit the room that it is given.

export const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Charter, Georgia, serif';
const SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';
/** Text shrinks to this part of its size before any is cut off. */
const SMALLEST = 0.72;
const ENDING = 6;

/**
 * @typedef {object} Style
 * @property {number} size
 * @property {string} colour
 * @property {number} [weight]
 * @property {string} [family]
 * @property {boolean} [italic]
 * @property {CanvasTextAlign} [align]
 */

/** As they are seen, so that no cut falls inside an emoji or between a letter and its accent. */
const letters = (/** @type {string} */ text) =>
  Array.from(text.match(/\p{RI}{2}|.(?:\p{M}|\p{EMod}|\u200d.)*/gsu) ?? []);

export class Pen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.ink = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {string} text @param {Style} style */
  width(text, { size, weight = 400, family = SANS, italic }) {
    this.ink.font = `${italic ? "italic " : ""}${weight} ${size}px ${family}`;
    return this.ink.measureText(text).width;
  }

  /**
   * One line, centred on the height `y`. Gives its width.
   * @param {string} text @param {number} x @param {number} y @param {number} room @param {Style} style
   */
  line(text, x, y, room, style) {
    const scale = Math.min(1, Math.max(SMALLEST, (room - 2) / this.width(text, style)));
    const fitted = { ...style, size: Math.floor(style.size * scale) };
    const kept = letters(text);
    // It is the middle that goes, since two long names are likeliest to differ at their ends.
    const at = Math.max(kept.lastIndexOf("…"), kept.length - ENDING, ENDING);
    const end = kept.splice(at).join("").replace("…", "").trimStart();
    let shown = text;
    while (this.width(shown, fitted) > room && kept.pop())
      shown = `${kept.join("").trimEnd()}…${end}`;
    Object.assign(this.ink, { fillStyle: style.colour, textAlign: style.align ?? "left" });
    this.ink.fillText(shown, x, y + fitted.size * 0.35);
    return this.width(shown, fitted);
  }

  /**
   * Text wrapped to `room`, from the top `y` down, in at most `most` lines. Gives its foot.
   * @param {string} text @param {number} x @param {number} y @param {number} room @param {Style} style
   */
  wrapped(text, x, y, room, style, most = 12) {
    /** @type {string[]} */
    const lines = [];
    for (const paragraph of text.split("\n").filter((each) => each.trim())) {
      lines.push("");
      for (const word of paragraph.split(/( )/).filter(Boolean)) {
        for (const piece of this.width(word, style) > room ? letters(word) : [word]) {
          const longer = `${lines.at(-1)}${piece}`;
          if (this.width(longer.trimEnd(), style) <= room) lines[lines.length - 1] = longer;
          else lines.push(piece);
        }
      }
    }
    const step = style.size * 1.32;
    const shown = lines.slice(0, most).map((line) => line.trim());
    if (lines.length > most) shown[most - 1] += "…";
    for (const [at, line] of shown.entries())
      this.line(line, x, y + step * (at + 0.5), room, style);
    return y + step * shown.length;
  }

  /**
   * @param {number} x @param {number} y @param {number} width @param {number} height
   * @param {number} radius @param {string | null} fill @param {string} [edge]
   */
  box(x, y, width, height, radius, fill, edge) {
    this.ink.beginPath();
    this.ink.roundRect(x, y, width, height, radius);
    Object.assign(this.ink, { fillStyle: fill ?? "#0000", strokeStyle: edge ?? "#0000" });
    this.ink.lineWidth = 2;
    this.ink.fill();
    this.ink.stroke();
  }

  /** @param {number[][]} points @param {string} colour @param {number} lineWidth */
  path(points, colour, lineWidth) {
    this.ink.beginPath();
    for (const [x, y] of points) this.ink.lineTo(x, y);
    Object.assign(this.ink, {
      strokeStyle: colour,
      lineWidth,
      lineJoin: "round",
      lineCap: "round",
    });
    this.ink.stroke();
  }
}
