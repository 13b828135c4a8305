// The results on the page: the summary, the sentence in hand, and the ways to move between sentences.

import { byId, counted, element, say } from "./elements.js";
import { layOut, mark } from "./draft-copy.js";
import { margin } from "./draft-margin.js";
import { OUTCOMES, needsALook, spoken, summary, unreached } from "./draft-results.js";

// Where draft.css has one column.
const narrow = matchMedia("(max-width: 52rem)");
const panel = byId("margin");

export class Review {
  results = [];
  #sentences;
  #hasNotes;
  #hasSources;
  #spans;
  #inHand = -1;

  constructor({ sentences, notes }, hasSources) {
    this.#sentences = sentences;
    this.#hasNotes = notes.length > 0;
    this.#hasSources = hasSources;
    this.#spans = layOut(byId("copy"), sentences);
    this.#spans.forEach((span, number) => (span.onclick = () => this.#take(number)));
    byId("notes").hidden = !notes.length;
    byId("notes").lastChild.replaceChildren(...notes.map((note) => element("li", {}, note)));
    byId("copy").onkeydown = (event) => this.#press(event);
    byId("next").onclick = () => this.#step(1, false);
    byId("previous").onclick = () => this.#step(-1, false);
    narrow.onchange = () => this.#showMargin();
    this.#showMargin();
    this.#showSummary();
  }

  get isWhole() {
    return this.results.length === this.#sentences.length;
  }

  add(result) {
    const number = this.results.push(result) - 1;
    mark(this.#spans[number], result);
    if (number === this.#inHand) this.#showMargin();
    else if (this.#inHand < 0 && result.problems.length) this.#take(number);
    this.#showSummary();
  }

  /** No more results will come, so each sentence that has none is marked as not checked. */
  end() {
    for (const placed of this.#sentences.slice(this.results.length)) {
      mark(this.#spans[this.results.length], unreached(placed));
      this.results.push(unreached(placed));
    }
    this.#showMargin();
    this.#showSummary();
    say(`${byId("outcome").textContent}.`);
  }

  #stops() {
    return [...this.results.keys()].filter((number) => needsALook(this.results[number]));
  }

  #take(number) {
    for (const span of byId("copy").querySelectorAll(".sentence[tabindex='0']")) {
      span.tabIndex = -1;
      span.removeAttribute("aria-current");
    }
    const span = this.#spans[(this.#inHand = number)];
    span.tabIndex = 0;
    span.setAttribute("aria-current", "true");
    // In one column the margin moves with the choice, which must not shift the sentence from under the finger.
    const top = span.getBoundingClientRect().top;
    this.#showMargin();
    scrollBy(0, span.getBoundingClientRect().top - top);
    this.#showPosition();
  }

  #go(number, takesFocus, block = "nearest") {
    const span = this.#spans[number];
    if (!span) return;
    this.#take(number);
    if (takesFocus) span.focus({ preventScroll: true });
    span.scrollIntoView({ block: narrow.matches ? "start" : block });
    const result = this.results[number];
    say(`${takesFocus ? "" : this.#sentences[number].sentence} ${result ? spoken(result) : "Not checked yet."}`);
  }

  /** To the next sentence that needs a look, or the previous, going round at the ends. */
  #step(direction, takesFocus) {
    const stops = direction > 0 ? this.#stops() : this.#stops().reverse();
    this.#go(stops.find((number) => (number - this.#inHand) * direction > 0) ?? stops[0], takesFocus, "center");
  }

  #press(event) {
    const here = this.#spans.indexOf(event.target);
    if (here < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const last = this.#spans.length - 1;
    const to = { ArrowDown: here + 1, ArrowRight: here + 1, ArrowUp: here - 1, ArrowLeft: here - 1, Home: 0, End: last, Enter: here, " ": here };
    const direction = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (direction) this.#step(direction, true);
    else if (event.key in to) this.#go(to[event.key], true);
    else return;
    event.preventDefault();
  }

  #showMargin() {
    const span = this.#spans[this.#inHand];
    const title = `Sentence ${this.#inHand + 1} of ${this.#spans.length}`;
    const hint = element("p", { class: "soft" }, "Choose a sentence to see what its sources say.");
    panel.replaceChildren(...(span ? margin(title, this.results[this.#inHand], this.#hasSources) : [hint]));
    panel.hidden = narrow.matches && !span;
    panel.scrollTop = 0;
    if (narrow.matches && span) span.parentNode.after(panel);
    else if (panel.parentNode !== byId("spread")) byId("spread").append(panel);
  }

  #showSummary() {
    const total = this.#sentences.length;
    byId("outcome").textContent = summary(this.results, total, this.#hasNotes);
    Object.assign(byId("progress"), { max: total || 1, value: this.results.length, hidden: this.isWhole });
    const counts = Object.entries(OUTCOMES).flatMap(([outcome, words]) => {
      const count = this.results.filter((result) => result.outcome === outcome).length;
      // The counts are also the key to the marks in the copy.
      const isMarked = !["borne_out", "nothing_raised"].includes(outcome);
      return count ? [element("li", {}, `${count} `, isMarked ? element("mark", { class: outcome }, words) : words)] : [];
    });
    byId("counts").replaceChildren(element("li", { class: "soft" }, `${counted(total, "sentence")}${counts.length ? ":" : ""}`), ...counts);
    this.#showPosition();
  }

  #showPosition() {
    const stops = this.#stops();
    const place = stops.indexOf(this.#inHand) + 1;
    byId("position").textContent = place ? `${place} of ${stops.length}` : "";
    byId("next").disabled = byId("previous").disabled = !stops.length;
  }
}
