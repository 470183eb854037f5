// The controls for Tree Battle's rules. The server supplies the list of them.

import { errorBox, segments } from "../controls.js";
import { el, fill } from "../dom.js";
import { capital } from "../format.js";

/** @import { Refusal } from "../api.js" */
/** @import { Rule, Rules } from "../types.js" */

/** @type {Record<string, number>} Where a slider ends. The box beside it takes more. */
const SLIDER_ENDS = { cannon: 40, "head-start": 19, sides: 20, "gather-sides": 20, "boost-cost": 10, "attack-cost": 10 };
const USUAL_END = 6;

/**
 * @param {Rule[]} list
 * @param {URLSearchParams} params
 * @returns {Rules} The rules that a link sets.
 */
export function readRules(list, params) {
  return Object.fromEntries(list.flatMap(({ name }) => params.getAll(name).map((value) => [name, value])));
}

export class RulesForm {
  node = el("div", { class: "rules" });
  /** @type {Map<string, {error: HTMLElement, inputs: HTMLInputElement[]}>} */
  #controls = new Map();
  #error = errorBox();
  #lastSet = "";
  #list;
  #changed;

  /**
   * @param {Rule[]} list
   * @param {Rules} rules Only those that the user has set.
   * @param {() => void} changed
   */
  constructor(list, rules, changed) {
    this.#list = list;
    this.#changed = changed;
    this.rules = rules;
    this.replace(rules);
  }

  /** @param {Rules} rules */
  replace(rules) {
    this.rules = rules;
    fill(this.node, this.#list.map((rule) => this.#control(rule)), this.#error);
  }

  /**
   * Shows the value in force of each rule that the user has left alone, since one may follow another.
   * @param {Record<string, string | number>} inForce
   */
  follow(inForce) {
    for (const [name, { inputs }] of this.#controls) {
      if (name in this.rules || !(name in inForce)) continue;
      for (const input of inputs) if (input !== document.activeElement) input.value = String(inForce[name]);
    }
  }

  /**
   * Puts an error beside the rule at fault, or else beside the one last changed.
   * @param {Refusal | undefined} refusal
   */
  complain(refusal) {
    const named = refusal?.field.replace("rules.", "") ?? "";
    const culprit = this.#controls.has(named) ? named : this.#lastSet;
    const message = capital(refusal?.message ?? "");
    for (const [name, { error }] of this.#controls) error.textContent = name === culprit ? message : "";
    this.#error.textContent = this.#controls.has(culprit) ? "" : message;
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #set(name, value) {
    this.#lastSet = name;
    this.rules[name] = value;
    this.#changed();
  }

  /** @param {Rule} rule */
  #control({ name, usage, words, least, most, value: usual }) {
    const value = this.rules[name] ?? usual;
    const label = capital(name.replace("-", " "));
    const error = errorBox();
    const common = { min: least, value, "aria-label": label, "aria-description": usage };
    const inputs = words ? [] : [
      el("input", { type: "range", max: SLIDER_ENDS[name] ?? USUAL_END, ...common }),
      el("input", { type: "number", max: most, inputmode: "numeric", ...common }),
    ];
    inputs.forEach((input, i) => input.addEventListener("input", () => {
      inputs[1 - i].value = input.value;
      this.#set(name, input.value);
    }));
    this.#controls.set(name, { error, inputs });
    return el("div", { class: "rule", title: capital(usage), "data-rule": name },
      words
        ? segments(label, words.map((word) => [word, capital(word)]), value, (word) => this.#set(name, word))
        : el("div", { class: "slider" }, el("span", { class: "label" }, label), inputs),
      error);
  }
}
