// Sets or corrects a position by tapping. The server judges whether it is possible.

import { button, countInput, dataTable, errorBox, field, numbered, segments } from "../controls.js";
import { classes, el, fill } from "../dom.js";
import { capital, count } from "../format.js";
import { card, cardName, cardPad, suitIcon, SUITS } from "../poison/cards.js";

/** @import { About, Problem, Setup } from "../types.js" */

/** A seat's counts of cards taken are its four suits and then those of unknown colour. */
const COUNTS = [...SUITS, "unknown"];

export class Editor {
  #cards = el("div", { class: "stack" });
  #seating = el("div", { class: "stack" });
  #counts = el("div", { class: "scroll" });
  #errors = { cards: errorBox(), seats: errorBox(), taken: errorBox() };
  #tray = "hand";
  #done;
  #setup;
  #about;
  #changed;

  /**
   * @param {Setup} setup Changed in place.
   * @param {About} about
   * @param {{change: () => void, done: () => void, cancel: () => void}} on
   */
  constructor(setup, about, on) {
    this.#setup = setup;
    this.#about = about;
    this.#changed = on.change;
    this.#done = button("Done", on.done, { primary: true, disabled: true });
    this.node = el("div", { class: "columns editor" },
      el("section", { class: "panel felt" }, this.#cards, this.#errors.cards,
        el("div", { class: "row" }, this.#done, button("Cancel", on.cancel))),
      el("div", { class: "stack" },
        el("section", { class: "panel" }, el("h2", {}, "Seats"), this.#seating, this.#errors.seats),
        el("section", { class: "panel" }, el("h2", {}, "Cards taken"), this.#counts, this.#errors.taken)));
    this.#drawCards();
    this.#drawSeats();
  }

  /**
   * Shows the server's verdict beside the part that it concerns.
   * @param {Problem | undefined} problem
   */
  judge(problem) {
    const part = problem?.field === "seats" || problem?.field === "taken" ? problem.field : "cards";
    for (const [name, box] of Object.entries(this.#errors)) box.textContent = name === part ? capital(problem?.error ?? "") : "";
    this.#done.disabled = problem !== undefined;
  }

  #drawCards() {
    const { hand, cauldrons, gone, hands } = this.#setup;
    const trays = [
      ...cauldrons.map((cards, i) => ({ key: `cauldron ${i + 1}`, name: `Cauldron ${i + 1}`, cards, wide: false })),
      { key: "hand", name: `Your hand · ${count(hand.length, "card")}`, cards: hand, wide: true },
      ...hands.map((cards, i) => ({ key: `hand ${i + 1}`, name: `Hand of Player ${i + 1}`, cards, wide: true })).filter(({ cards }) => cards.length > 0),
      { key: "gone", name: "Taken cards that you remember (optional)", cards: gone, wide: true },
    ];
    const placed = trays.flatMap(({ cards }) => cards);
    const left = this.#about.deck.map((kind) => ({ ...kind, copies: kind.copies - placed.filter((code) => code === kind.card).length }));
    const chosen = trays.find(({ key }) => key === this.#tray) ?? trays[cauldrons.length];
    const drawn = trays.map((tray) => this.#drawTray(tray, tray === chosen));
    fill(this.#cards,
      el("p", { class: "note" }, "Choose a place, then tap cards below to put them there. Tap a placed card to take it away."),
      el("div", { class: "trays" }, drawn.slice(0, -1)),
      cardPad(left, (code) => this.#edit(() => chosen.cards.push(code))),
      drawn.at(-1));
  }

  /**
   * @param {{key: string, name: string, cards: string[], wide: boolean}} tray
   * @param {boolean} chosen
   */
  #drawTray({ key, name, cards, wide }, chosen) {
    const choose = () => {
      this.#tray = key;
      this.#drawCards();
    };
    return el("div", { class: classes("tray", wide && "wide", chosen && "chosen"), "data-tray": key, onclick: choose },
      el("button", { type: "button", class: "label", "aria-pressed": chosen, "data-key": key }, name),
      cards.map((code, i) => card(code, {
        onclick: () => this.#edit(() => cards.splice(i, 1)),
        "aria-label": `Take away ${cardName(code)}`,
        "data-key": `${key} card ${i}`,
      })));
  }

  /** @param {() => unknown} change */
  #edit(change) {
    change();
    this.#drawCards();
    this.#changed();
  }

  #drawSeats() {
    const setup = this.#setup;
    const { min_players: fewest, max_players: most } = this.#about;
    const seats = numbered(1, Math.min(setup.players, most));
    const set = (/** @type {"you" | "turn" | "aside" | "round" | "rounds"} */ key) => (/** @type {number} */ value) => {
      setup[key] = value;
      this.#changed();
    };
    fill(this.#seating,
      segments("Players", numbered(fewest, most), setup.players, (players) => this.#reseat(players)),
      segments("You are player", seats, setup.you, set("you")),
      segments("Next to play", seats, setup.turn, set("turn")),
      el("div", { class: "fields narrow" },
        field("Cards aside", countInput(setup.aside, set("aside"))).node,
        field("Round", countInput(setup.round, set("round"), { placeholder: "–" })).node,
        field("Of rounds", countInput(setup.rounds, set("rounds"), { placeholder: "–" })).node),
      el("p", { class: "note" }, "With a round and scores, the advice is to win the match. Without, it is for the best margin in this round."));
    const headings = SUITS.map((suit) => el("span", { class: suit }, suitIcon(suit), capital(suit)));
    fill(this.#counts, dataTable(["Seat", ...headings, "Unsure", "Score"], seats.map(([seat]) => this.#countsRow(seat)), "counts"));
  }

  /** @param {number} seat */
  #countsRow(seat) {
    const { taken, scores } = this.#setup;
    taken[seat - 1] = COUNTS.map((_, i) => taken[seat - 1]?.[i] ?? 0);
    scores[seat - 1] ??= 0;
    const input = (/** @type {number[]} */ list, /** @type {number} */ i, /** @type {string} */ label) =>
      el("td", {}, countInput(list[i], (value) => {
        list[i] = value;
        this.#changed();
      }, { "aria-label": `Player ${seat}: ${label}` }));
    return el("tr", {}, el("th", { scope: "row" }, seat),
      COUNTS.map((name, i) => input(taken[seat - 1], i, `${name} taken`)), input(scores, seat - 1, "score from earlier rounds"));
  }

  /** @param {number} players */
  #reseat(players) {
    const setup = this.#setup;
    Object.assign(setup, { players, you: Math.min(setup.you, players), turn: Math.min(setup.turn, players) });
    for (const list of [setup.taken, setup.scores, setup.hands]) list.splice(players);
    this.#drawSeats();
    this.#drawCards();
    this.#changed();
  }
}
