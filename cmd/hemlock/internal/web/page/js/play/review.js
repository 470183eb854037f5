// The review of a finished game, a round at a time.

import { call, Latest } from "../api.js";
import { cells, dataTable, errorBox, figure, numbered, segments } from "../controls.js";
import { el, fill } from "../dom.js";
import { capital, percent, signed } from "../format.js";
import { moveChip } from "../poison/cards.js";

/** @import { Review } from "../types.js" */

/** @param {Review} review */
function reviewBody({ game, players, moves }) {
  const you = players.find((player) => player.judged);
  if (!you) return [];
  const poison = game === "poison";
  const name = (/** @type {string} */ move) => (poison ? moveChip(move) : capital(move));
  const rows = moves.filter(({ forced }) => !forced).map((judged, i) => el("tr", {}, cells(
    i + 1,
    el("span", { title: judged.words }, name(judged.move)),
    judged.best === judged.move ? el("span", { class: "faint" }, "✓ best") : el("span", { title: judged.best_words }, name(judged.best)),
    judged.mark && el("span", { class: "costly" }, capital(judged.mark)),
    judged.best !== judged.move && (judged.loss === null ? "untried" : percent(judged.loss, 1)))));
  return [
    el("div", { class: "figures" }, poison
      ? [figure("Inaccuracies", you.inaccuracies), figure("Mistakes", you.mistakes), figure("Blunders", you.blunders)]
      : [
        figure("Your chance at the start", percent(you.start ?? 0, 1)),
        figure("Skill", `${signed(100 * (you.skill ?? 0))}%`, "their errors less yours"),
        figure("Luck", `${signed(100 * (you.luck ?? 0))}%`, "what the dice did"),
      ]),
    rows.length > 0
      ? el("div", { class: "scroll" }, dataTable(["No.", "Played", poison ? "Best found" : "Better", "", "Loss"], rows))
      : el("p", { class: "faint" }, "You had no choice to make."),
    el("p", { class: "note" }, "Loss is the chance of winning that a move gave up. ", poison
      ? "Each move is judged on what you knew then. Losses are estimates, and only one beyond the noise has a mark."
      : "The game is solved, so the start, skill and luck add up to the result."),
  ];
}

export class ReviewPanel {
  node = el("section", { class: "panel review" });
  #body = el("div", { class: "stack" });
  /** @type {Map<number, Review>} */
  #done = new Map();
  #path;
  #loading;

  /**
   * @param {AbortSignal} view
   * @param {string} path
   */
  constructor(view, path) {
    this.#path = path;
    this.#loading = new Latest(view);
  }

  /** @param {number} rounds */
  open(rounds) {
    fill(this.node, el("h2", {}, "Review"),
      rounds > 1 && el("div", { class: "scroll" }, segments("Round", numbered(1, rounds), 1, (round) => this.#load(round))), this.#body);
    this.#load(1);
  }

  close() {
    this.#loading.cancel();
    this.#done.clear();
    fill(this.node);
  }

  /** @param {number} round */
  #load(round) {
    fill(this.#body, el("p", { class: "faint" }, "Judging your moves…"));
    this.#loading.run(async (signal) => {
      const review = this.#done.get(round) ?? /** @type {Review} */ (await call(this.#path, { round }, signal));
      this.#done.set(round, review);
      fill(this.#body, reviewBody(review));
    }, (refusal) => fill(this.#body, errorBox(refusal.message)));
  }
}
