// Draws a picture for the group's chat. The server gives every word and figure in it.

import { Pen } from "./pen.js";
import {
  blockFor,
  CAPTION,
  heightOf,
  INSIDE,
  LABEL,
  LARGE,
  MARGIN,
  MIDDLE,
  WIDTH,
} from "./picture-panels.js";

const GAP = 28;

/** @typedef {import("./picture-panels.js").Block} Block */

/** @param {Api.Picture} picture @returns {Block} */
const head = (picture) => (pen, top) => {
  const align = CAPTION.align;
  const over = picture.eyebrow.toUpperCase();
  const half = pen.line(over, MIDDLE, top + 16, INSIDE - 180, { ...LABEL, size: 28, align }) / 2;
  pen.line("♠\ufe0e ♥\ufe0e", MIDDLE - half - 52, top + 16, 80, { ...LABEL, align });
  pen.line("♦\ufe0e ♣\ufe0e", MIDDLE + half + 52, top + 16, 80, { ...LABEL, align });
  const size = picture.title.length > 22 ? 64 : 96;
  pen.line(picture.title, MIDDLE, top + 98, INSIDE, { ...LARGE, size, align });
  const y = pen.wrapped(picture.subtitle, MIDDLE, top + 158, INSIDE, { ...CAPTION, size: 30 });
  if (!picture.simulated) return y + 12;
  pen.box(MIDDLE - 100, y + 12, 200, 42, 21, "#fbe9b7");
  pen.line("Simulated", MIDDLE, y + 33, 180, { ...LABEL, colour: "#5c4000", align });
  return y + 62;
};

/** @param {Api.Picture} picture @returns {Block} */
const foot = (picture) => (pen, top) => {
  const style = { ...CAPTION, size: 23 };
  const y = pen.wrapped(picture.small_print.join(" "), MIDDLE, top, INSIDE, style);
  const made = picture.seal ? `pokerlog · seal ${picture.seal}` : "pokerlog";
  return pen.wrapped(made, MIDDLE, y + 6, INSIDE, { ...style, size: 20, colour: "#9dbba8" });
};

/** It is square, or as tall as it needs. @param {Api.Picture} picture @returns {Promise<Blob>} */
export function drawPicture(picture) {
  const rows = picture.panels.flatMap((panel) => ("rows" in panel ? panel.rows : []));
  const barred = rows.filter((row) => row.amount);
  const blocks = [
    head(picture),
    ...picture.panels.map((panel) => blockFor(panel, barred)),
    foot(picture),
  ];
  const needed = blocks.reduce((sum, block) => sum + heightOf(block) + GAP, 2 * MARGIN - GAP);
  const canvas = document.createElement("canvas");
  const height = Math.ceil(Math.max(WIDTH, needed));
  const pen = new Pen(Object.assign(canvas, { width: WIDTH, height }));
  const felt = pen.ink.createRadialGradient(MIDDLE, 260, 60, MIDDLE, 260, height);
  felt.addColorStop(0, "#17714b");
  felt.addColorStop(1, "#08361f");
  pen.ink.fillStyle = felt;
  pen.ink.fillRect(0, 0, WIDTH, height);
  pen.box(24, 24, WIDTH - 48, height - 48, 36, null, `${LABEL.colour}80`);
  let y = MARGIN;
  for (const [at, block] of blocks.entries()) {
    // Any room to spare goes above and below the panels.
    if (at === 1 || at === blocks.length - 1) y += (height - needed) / 2;
    y = block(pen, y) + GAP;
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("This could not be drawn.")))),
  );
}

/** All that it says, for someone who cannot see it. @param {Api.Picture} picture */
export function described({ eyebrow, title, subtitle, panels }) {
  const said = panels.flatMap((panel) => {
    if ("rows" in panel)
      return panel.rows.map(
        ({ name, to, figure }) => `${name}${to ? ` pays ${to}` : ""} ${figure}`,
      );
    if ("tiles" in panel) return panel.tiles.map((t) => `${t.label}: ${t.figure}, ${t.text}`);
    if ("lines" in panel) return "A chart of running totals";
    if ("cards" in panel) return `${panel.name}, ${panel.text}`;
    return "figure" in panel ? `${panel.label} ${panel.figure}, ${panel.text}` : panel.text;
  });
  return [eyebrow, title, subtitle, ...said].filter(Boolean).join(". ");
}
