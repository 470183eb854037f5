// Tree Battle's balance report.

import { cells, dataTable, figure } from "../controls.js";
import { el } from "../dom.js";
import { bound, count, percent, thousands } from "../format.js";
import { fraction } from "./values.js";

/** @import { Balance } from "../types.js" */

const FAINTEST_BAR = 0.01;
const MOST_BARS = 80;

/** @param {Balance["length"]} length */
function lengthChart({ histogram, quantiles }) {
  const tallest = histogram.reduce((most, { p }) => Math.max(most, p), 0);
  const visible = (/** @type {{p: number}} */ { p }) => p >= tallest * FAINTEST_BAR;
  const bulk = histogram.slice(histogram.findIndex(visible), histogram.findLastIndex(visible) + 1);
  const every = Math.ceil(bulk.length / MOST_BARS);
  const bars = bulk.filter((_, i) => i % every === 0);
  return el("div", { class: "stack lengths" }, el("h3", {}, "Game length"),
    el("div", { class: "histogram", "aria-hidden": true },
      bars.map(({ turns, p }) => el("span", { "--share": p / tallest, title: `${count(turns, "turn")}: ${percent(p)}` }))),
    el("div", { class: "heading note", "aria-hidden": true }, [bars[0], bars.at(-1)].map((bar) => el("span", {}, bar && count(bar.turns, "turn")))),
    el("p", { class: "note" }, quantiles.map(({ p, turns }, i) => `${percent(p, 0)} ${i ? "" : "end "}within ${turns}`).join(", ")));
}

/** @param {Balance} report */
function tables({ comebacks, decisions, rules }) {
  const spendsAfterGathering = rules.turn === "both";
  const rivals = new Map([["gather", spendsAfterGathering ? "never spending" : "always gathering"], ["attack", "always attacking"], ["random", "random play"]]);
  return el("div", { class: "stack" },
    comebacks.length > 0 && el("div", { class: "scroll short" }, dataTable(["Behind by", "Still wins"],
      comebacks.map(({ deficit, win }) => el("tr", {}, cells(count(deficit, "branch", "branches"), percent(win)))))),
    decisions.length > 0 && dataTable(["Best play against", "Wins"],
      decisions.map(({ against, win }) => el("tr", {}, cells(rivals.get(against), win === undefined ? "endless" : percent(win))))));
}

/** @param {Balance} report */
export function balanceReport(report) {
  const { title, verdict, win, win_exact, error_bound, positions, turns } = report;
  const blow = (/** @type {number} */ p) => `branches a game; last blow in ${percent(p, 0)}`;
  return [
    el("h2", {}, "Balance"),
    el("div", { class: "figures" },
      figure("First player wins", percent(win), fraction(win_exact)),
      figure("Turns in a game", turns.toFixed(2), "both players counted"),
      figure("The cannon takes", report.cannon_hits.toFixed(2), blow(report.last_blow_cannon)),
      figure("Attacks take", report.attack_hits.toFixed(2), blow(report.last_blow_attack))),
    el("p", {}, verdict),
    el("div", { class: "halves" }, lengthChart(report.length), tables(report)),
    el("p", { class: "note" }, `${title}. `, error_bound
      ? `Solved on ${thousands(positions)} positions; win chances are proved to within ${bound(error_bound)}.`
      : `Solved exactly on ${thousands(positions)} positions.`),
  ];
}
