// Draws a game of Tree Battle.

import { button, meter } from "../controls.js";
import { classes, el, svg } from "../dom.js";
import { capital, count } from "../format.js";

/** @import { Child } from "../dom.js" */
/** @import { Duel } from "../types.js" */

const MOST_DRAWN = 9;

/**
 * A tree whose lost branches are bare.
 * @param {number} left
 * @param {number} full
 */
export function treePicture(left, full) {
  const drawn = Math.min(full, MOST_DRAWN);
  const living = Math.ceil(left / full * drawn);
  const spread = Math.min(48 * (drawn - 1), 130);
  const crown = 27 - drawn * 1.5;
  const branches = Array.from({ length: drawn }, (_, i) =>
    svg("g", { transform: `rotate(${drawn > 1 ? spread * (i / (drawn - 1) - 0.5) : 0} 70 80)` },
      svg("path", { class: "wood", d: i < living ? "M70 80V40" : "M70 80V56m0 9 6-7" }),
      i < living && svg("circle", { class: i % 2 ? "leaves light" : "leaves", cx: 70, cy: 34, r: crown })));
  return svg("svg", { class: "tree", viewBox: "0 0 140 124", "aria-hidden": true },
    svg("ellipse", { class: "ground", cx: 70, cy: 117, rx: 40, ry: 6 }),
    branches,
    svg("path", { class: "trunk", d: "M65 76h10c0 20 1 32 8 41H57c7-9 8-21 8-41z" }));
}

/**
 * @param {Duel} duel
 * @param {string[]} latest The last lines of the log.
 * @param {Child | Child[]} prompt
 * @param {(move: string) => unknown} play
 */
export function drawDuel({ sides, moves }, latest, prompt, play) {
  const side = (/** @type {Duel["sides"][number]} */ { name, to_play, gauges: [branches, food] }) =>
    el("div", { class: classes("side", to_play && "to-play") },
      el("h2", {}, name), treePicture(branches.value, branches.of),
      el("b", {}, count(branches.value, "branch", "branches")),
      meter(food.value / food.of),
      el("span", { class: "note" }, `${food.value} of ${food.of} food for the cannon`));
  return [
    el("div", { class: "duel" }, sides.map(side)),
    el("div", { class: "latest-turns", role: "status" }, latest.map((text) => el("p", {}, text))),
    el("p", { class: "prompt" }, prompt),
    el("div", { class: "row actions" }, moves.map((move) => button(capital(move), () => play(move), { primary: true }))),
  ];
}
