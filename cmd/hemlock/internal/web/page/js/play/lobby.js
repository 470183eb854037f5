// Sets up a game against the engine.

import { call, Latest } from "../api.js";
import { button, countInput, errorBox, field, numbered, segments } from "../controls.js";
import { el, fill } from "../dom.js";
import { capital } from "../format.js";
import { readRules, RulesForm } from "../lab/rules.js";
import { linkTo, saveLink } from "../link.js";
import { card } from "../poison/cards.js";
import { treePicture } from "./tree.js";

/** @import { Refusal } from "../api.js" */
/** @import { Game, View } from "../types.js" */

/** The key under which the browser remembers its latest game. */
export const LAST_GAME = "last-game";

export class Lobby {
  #form = el("div", { class: "stack" });
  #error = errorBox();
  /** @type {Record<string, ReturnType<typeof field>>} */
  #fields = {};
  #choices;
  #rules;
  #about;
  #starting;

  /**
   * @param {View} view
   * @param {string} notice Why the game in the link is not shown.
   */
  constructor({ root, params, about, signal }, notice = "") {
    const number = (/** @type {string} */ key, /** @type {number} */ usual) => Number(params.get(key)) || usual;
    this.#about = about;
    this.#starting = new Latest(signal);
    this.#choices = {
      game: params.get("game") === "tree" ? "tree" : "poison",
      strength: about.strengths.find((name) => name === params.get("strength")) ?? about.usual_strength,
      players: number("players", 4), seat: number("seat", 1), rounds: number("rounds", 0), aside: number("aside", 0),
    };
    this.#rules = new RulesForm(about.tree_rules, { turn: "choose", ...readRules(about.tree_rules, params) }, () => this.#saveLink());
    const last = localStorage.getItem(LAST_GAME);
    fill(root,
      el("div", { class: "heading lobby" }, el("h1", {}, "Play against the engine"),
        last && button("Back to your last game", () => (location.hash = linkTo("play", { id: last })))),
      el("section", { class: "panel lobby" }, errorBox(notice), this.#form, this.#error,
        el("div", { class: "row" }, button("Start", () => this.#start(), { primary: true }))));
    this.#draw();
  }

  #request() {
    const { game, strength, seat, players, rounds, aside } = this.#choices;
    return game === "tree" ? { game, strength, seat, rules: this.#rules.rules } : { game, strength, seat, players, rounds, aside };
  }

  #saveLink() {
    const { rules, ...rest } = this.#request();
    saveLink("play", Object.entries({ ...rest, ...rules }).filter(([, value]) => value).map(([key, value]) => [key, String(value)]));
  }

  #draw() {
    const choices = this.#choices;
    const poison = choices.game === "poison";
    const seats = poison ? Math.min(choices.players, this.#about.max_players) : 2;
    choices.seat = Math.min(choices.seat, seats);
    const set = (/** @type {Partial<typeof choices>} */ change) => {
      Object.assign(choices, change);
      if (change.game || change.players) this.#draw();
      this.#saveLink();
    };
    const tile = (/** @type {string} */ game, /** @type {string} */ name, /** @type {string} */ about, /** @type {Element[]} */ art) =>
      el("button", { type: "button", class: "tile", "aria-pressed": choices.game === game, "data-key": game, onclick: () => set({ game }) },
        el("span", { class: "art", "aria-hidden": true }, art), el("b", {}, name), el("span", { class: "note" }, about));
    this.#fields = {
      rounds: field("Rounds", countInput(choices.rounds, (rounds) => set({ rounds }), { placeholder: choices.players })),
      aside: field("Cards put aside unseen", countInput(choices.aside, (aside) => set({ aside }))),
    };
    fill(this.#form,
      el("div", { class: "tiles" },
        tile("poison", "Poison", "Keep the cauldrons at 13 or less. The fewest points win.", ["R5", "B7", "X"].map((code) => card(code))),
        tile("tree", "Tree Battle", "Gather food for the cannon, or attack. The last tree standing wins.", [treePicture(3, 3)])),
      segments("Strength", this.#about.strengths.map((name) => [name, capital(name)]), choices.strength, (strength) => set({ strength })),
      poison && segments("Players", numbered(this.#about.min_players, this.#about.max_players), choices.players, (players) => set({ players })),
      segments("Your seat (1 starts)", numbered(1, seats), choices.seat, (seat) => set({ seat })),
      poison
        ? el("div", { class: "fields" }, Object.values(this.#fields).map(({ node }) => node))
        : el("details", {}, el("summary", {}, "Rules"), this.#rules.node));
  }

  #start() {
    this.#starting.run(async (signal) => {
      const { id } = /** @type {Game} */ (await call("games", this.#request(), signal));
      localStorage.setItem(LAST_GAME, id);
      location.hash = linkTo("play", { id });
    }, (refusal) => this.#complain(refusal));
  }

  /** @param {Refusal} refusal */
  #complain(refusal) {
    const aboutRules = refusal.field.startsWith("rules");
    for (const [key, each] of Object.entries(this.#fields)) each.complain(key === refusal.field ? refusal.message : "");
    this.#rules.complain(aboutRules ? refusal : undefined);
    if (aboutRules) this.#form.querySelector("details")?.setAttribute("open", "");
    this.#error.textContent = aboutRules || refusal.field in this.#fields ? "" : refusal.message;
  }
}
