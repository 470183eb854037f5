// The Tree Battle lab: change a rule, and the balance report and heat map follow.

import { call, Latest, pause } from "../api.js";
import { button, countInput, errorBox, field, numbered, segments } from "../controls.js";
import { el, fill } from "../dom.js";
import { count, percent } from "../format.js";
import { linkTo, saveLink } from "../link.js";
import { HeatMap } from "./heatmap.js";
import { balanceReport } from "./report.js";
import { readRules, RulesForm } from "./rules.js";
import { moveValues } from "./values.js";

/** @import { Shading } from "./heatmap.js" */
/** @import { Balance, DiceAdvice, PolicyMap, Rules, View } from "../types.js" */

const SLIDING_MS = 120;
const POINTING_MS = 40;
const MOST_SEGMENTS = 6;

class Lab {
  #report = el("section", { class: "panel" }, el("p", { class: "note" }, "Solving…"));
  #glance = el("p", { class: "glance", role: "status" });
  #choosers = el("div", { class: "stack" });
  #values = el("div", { class: "stack", "aria-live": "polite" });
  #footnote = el("div", { class: "row note" });
  #mapPanel = el("section", { class: "panel", hidden: true });
  /** @type {PolicyMap | undefined} */
  #map;
  /** @type {Shading} */
  #shading;
  /** My branches and theirs; 0 is a full tree. */
  #branches;
  #heatMap;
  #form;
  #solving;
  #mapping;
  #valuing;

  /** @param {View} view */
  constructor({ root, params, about, signal }) {
    const [me, them] = ["me", "them"].map((side) => (params.get(side) ?? "").split(",").map((n) => Math.trunc(Number(n)) || 0));
    this.#branches = [me[0], them[0]];
    this.#shading = params.get("show") === "win" ? "win" : "best";
    this.#solving = new Latest(signal);
    this.#mapping = new Latest(signal);
    this.#valuing = new Latest(signal);
    this.#heatMap = new HeatMap([me[1] ?? 0, them[1] ?? 0], () => this.#value());
    this.#form = new RulesForm(about.tree_rules, readRules(about.tree_rules, params), () => this.#solve(SLIDING_MS));
    this.#mapPanel.append(el("h2", {}, "Every position"), this.#footnote,
      el("div", { class: "atlas" }, this.#heatMap.node, el("div", { class: "stack" }, this.#choosers, this.#values)));
    const play = () => (location.hash = linkTo("play", { game: "tree", turn: "both", ...this.#form.rules }));
    root.append(
      el("div", { class: "heading" }, el("h1", {}, "Tree Battle lab"),
        el("div", { class: "row" }, button("As written", () => this.#setRules({})), button("Play these rules", play))),
      el("div", { class: "columns controls-first" },
        el("section", { class: "panel" }, el("h2", {}, "Rules"), this.#form.node, this.#glance),
        el("div", { class: "stack" }, this.#report, this.#mapPanel)));
    this.#solve(0);
  }

  /** @param {Rules} rules */
  #setRules(rules) {
    this.#form.replace(rules);
    this.#solve(0);
  }

  #saveLink() {
    const [me, them] = this.#branches.map((branches, side) => `${branches},${this.#heatMap.food[side]}`);
    saveLink("lab", { ...this.#form.rules, me, them, show: this.#shading });
  }

  /** @param {number} delay */
  #solve(delay) {
    this.#map = undefined;
    this.#mapping.cancel();
    this.#valuing.cancel();
    for (const panel of [this.#report, this.#mapPanel]) panel.classList.add("stale");
    this.#solving.run(async (signal) => {
      await pause(delay, signal);
      this.#saveLink();
      const report = /** @type {Balance} */ (await call("tree/balance", { rules: this.#form.rules }, signal));
      fill(this.#report, balanceReport(report));
      fill(this.#glance, `First player wins ${percent(report.win)} · ${report.turns.toFixed(1)} turns`);
      this.#report.classList.remove("stale");
      this.#form.complain(undefined);
      this.#loadMap();
    }, (refusal) => {
      this.#form.complain(refusal);
      fill(this.#glance);
      if (!this.#report.querySelector("h2")) fill(this.#report, el("p", { class: "note" }, "These rules cannot be solved."));
    });
  }

  #loadMap() {
    this.#mapping.run(async (signal) => {
      const map = /** @type {PolicyMap} */ (await call("tree/map", { rules: this.#form.rules, branches: this.#branches }, signal));
      this.#map = map;
      this.#branches = map.branches;
      this.#form.follow(map.rules);
      this.#mapPanel.hidden = false;
      this.#mapPanel.classList.remove("stale");
      this.#drawMap(map);
    }, (refusal) => this.#form.complain(refusal));
  }

  /** @param {PolicyMap} map */
  #drawMap(map) {
    const most = Number(map.rules.branches);
    const chooser = (/** @type {string} */ label, /** @type {number} */ side) => {
      const choose = (/** @type {number} */ branches) => {
        if (branches < 1) return;
        this.#branches[side] = branches;
        this.#loadMap();
      };
      return most <= MOST_SEGMENTS
        ? segments(label, numbered(1, most), this.#branches[side], choose)
        : field(label, countInput(this.#branches[side], choose, { min: 1, max: most, "data-key": label })).node;
    };
    fill(this.#choosers,
      map.choice && segments("Colour by", [["best", "Best move"], ["win", "Win chance"]], this.#shading, (/** @type {Shading} */ shading) => {
        this.#shading = shading;
        this.#drawMap(map);
      }),
      chooser("My branches", 0), chooser("Their branches", 1));
    fill(this.#footnote, map.choice
      ? `The player to move, ${map.gathered ? "after gathering" : "at the start of a turn"}. Point at a square for its exact values.`
      : ["These rules give a player no choice, so the map shows the mover's chance of winning.",
        map.rules.turn === "both" && button("Let players choose", () => this.#setRules({ ...this.#form.rules, turn: "choose" }), { small: true })]);
    this.#heatMap.draw(map.positions, map.choice ? this.#shading : "win");
  }

  #value() {
    if (!this.#map) return;
    const { rules, gathered, branches } = this.#map;
    const [me, them] = branches.map((n, side) => [n, this.#heatMap.food[side]]);
    const describe = (/** @type {number[]} */ [n, food]) => `${count(n, "branch", "branches")}, ${food} food`;
    this.#valuing.run(async (signal) => {
      await pause(POINTING_MS, signal);
      const advice = /** @type {DiceAdvice} */ (await call("tree/best", { rules, me, them, gathered }, signal));
      fill(this.#values, el("h3", {}, `Me: ${describe(me)}`, el("br"), `Them: ${describe(them)}`), moveValues(advice));
      // Browsers ration changes to the URL, so a moving pointer does not make them.
      await pause(SLIDING_MS * 3, signal);
      this.#saveLink();
    }, (refusal) => fill(this.#values, errorBox(refusal.message)));
  }
}

/** @param {View} view */
export function showLab(view) {
  new Lab(view);
}
