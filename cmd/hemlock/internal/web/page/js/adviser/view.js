// The Poison adviser: a position, the cards followed since, and the advice.

import { call, Latest } from "../api.js";
import { button, errorBox, field } from "../controls.js";
import { el, fill } from "../dom.js";
import { saveLink } from "../link.js";
import { unseenCards } from "../poison/cards.js";
import { Ranking } from "../poison/ranking.js";
import { seatName, TableView } from "../poison/table.js";
import { Editor } from "./editor.js";
import { blankSetup, EXAMPLE, readSetup, writeSetup } from "./setup.js";

/** @import { Position, Setup, View } from "../types.js" */

/** The positions before each correction or paste are kept here, so that Undo outlives a reload. */
const EARLIER = "adviser-earlier";
const MOST_EARLIER = 50;

class Adviser {
  #tools = el("div", { class: "row" });
  #body = el("div");
  #unseen = el("div", { class: "stack" });
  #text = el("textarea", { rows: 9, spellcheck: "false", autocapitalize: "off" });
  #paste = field("A board or a record, as for hemlock best poison", this.#text);
  #table = new TableView((move) => this.#follow(move));
  /** @type {Setup[]} */
  #earlier = JSON.parse(sessionStorage.getItem(EARLIER) ?? "[]");
  /** @type {Position | undefined} The server's account of #setup, once it has come. */
  #position;
  #setup;
  #about;
  #loading;
  #ranking;
  #playing;

  /** @param {View} view */
  constructor({ root, params, about, signal }) {
    this.#about = about;
    this.#loading = new Latest(signal);
    this.#ranking = new Ranking(signal, (move) => this.#table.advise(move));
    this.#setup = readSetup(params.has("players") ? params : new URLSearchParams(EXAMPLE));
    this.#playing = el("div", { class: "columns tabletop" }, this.#table.node, this.#ranking.node, this.#unseen);
    root.append(el("div", { class: "heading" }, el("h1", {}, "Poison adviser"), this.#tools), this.#body);
    if (params.has("edit")) this.#edit(this.#setup);
    else this.#load();
  }

  #load() {
    const setup = this.#setup;
    this.#position = undefined;
    this.#ranking.stop();
    saveLink("adviser", writeSetup(setup));
    this.#loading.run(async (signal) => {
      const position = /** @type {Position} */ (await call("poison/position", setup, signal));
      if (position.problem) this.#edit(setup);
      else this.#show(position);
    }, (refusal) => {
      this.#drawTools();
      fill(this.#body, el("div", { class: "row" }, errorBox(refusal.message), button("Try again", () => this.#load())));
    });
  }

  /** @param {Position} position */
  #show(position) {
    this.#position = position;
    const { table, next } = position;
    if (!this.#playing.isConnected) fill(this.#body, this.#playing);
    this.#drawTools();
    const over = table.turn === 0;
    const yours = table.turn === table.you;
    const prompt = over
      ? ["The round is over. ", next && button("Next round", () => this.#setAside(() => this.#edit(next)), { primary: true })]
      : yours ? "Your turn. Tap the card that you play." : `Tap the card that ${seatName(table, table.turn)} plays.`;
    this.#table.show(table, prompt, !over);
    fill(this.#unseen, yours && unseenCards(table.unseen));
    if (yours) this.#ranking.think("poison/advice", { position: this.#setup }, table);
    else this.#ranking.rest(over ? "There is nothing left to play." : "Advice comes when it is your turn. If you missed a card, use Edit to correct the table and carry on.");
  }

  #drawTools() {
    const leave = (/** @type {string} */ label, /** @type {() => void} */ change) => button(label, () => this.#setAside(change));
    fill(this.#tools,
      button("Undo", () => this.#undo(), { disabled: this.#setup.moves.length + this.#earlier.length === 0 }),
      leave("Edit", () => this.#edit(structuredClone(this.#position?.now ?? this.#setup))),
      leave("Paste", () => this.#offerPaste()),
      leave("New round", () => this.#edit(blankSetup(this.#position?.table.seats.length))));
  }

  /** @param {string} move */
  #follow(move) {
    if (!this.#position) return; // A second tap on a table that is about to change.
    this.#setup.moves.push(move);
    this.#load();
  }

  #undo() {
    if (this.#setup.moves.pop() === undefined) this.#goBack();
    else this.#load();
  }

  /**
   * Keeps the position for Cancel and Undo, before something that may replace it.
   * @param {() => void} change
   */
  #setAside(change) {
    this.#earlier = [...this.#earlier, this.#setup].slice(-MOST_EARLIER);
    sessionStorage.setItem(EARLIER, JSON.stringify(this.#earlier));
    change();
  }

  #goBack() {
    this.#use(this.#earlier.pop() ?? readSetup(new URLSearchParams(EXAMPLE)));
    sessionStorage.setItem(EARLIER, JSON.stringify(this.#earlier));
  }

  /** @param {Setup} setup */
  #use(setup) {
    this.#setup = setup;
    this.#load();
  }

  /** @param {Setup} draft */
  #edit(draft) {
    const check = () => {
      saveLink("adviser", [...writeSetup(draft), ["edit", "1"]]);
      this.#loading.run(async (signal) => {
        editor.judge(/** @type {Position} */ (await call("poison/position", draft, signal)).problem);
      }, ({ message, field: key }) => editor.judge({ error: message, field: key }));
    };
    const editor = new Editor(draft, this.#about, { change: check, done: () => this.#use(draft), cancel: () => this.#goBack() });
    this.#ranking.stop();
    fill(this.#tools, button("Paste", () => this.#offerPaste()));
    fill(this.#body, editor.node);
    check();
  }

  #offerPaste() {
    this.#ranking.stop();
    this.#loading.cancel();
    this.#text.value = this.#position?.text ?? "";
    this.#paste.complain("");
    const read = () => this.#loading.run(async (signal) => {
      this.#use(await call("poison/read", { text: this.#text.value }, signal));
    }, (refusal) => this.#paste.complain(refusal.message));
    fill(this.#tools);
    fill(this.#body, el("section", { class: "panel paste" }, this.#paste.node,
      el("p", { class: "note" }, "This is the position as text. Copy it, change it, or paste over it."),
      el("div", { class: "row" }, button("Use this position", read, { primary: true }), button("Cancel", () => this.#goBack()))));
    this.#text.focus();
    this.#text.select();
  }
}

/** @param {View} view */
export function showAdviser(view) {
  new Adviser(view);
}
