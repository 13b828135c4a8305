// The Draft page: the form, then the results of checking what it holds.

import { byId, element, say, warn } from "./elements.js";
import { asText } from "./draft-copy.js";
import { DraftForm } from "./draft-form.js";
import { check, withComments } from "./draft-requests.js";
import { isUnchecked } from "./draft-results.js";
import { Review } from "./draft-review.js";

const form = new DraftForm();
let running = null;

function show(part) {
  byId("given").hidden = part !== "given";
  byId("results").hidden = part !== "results";
}

function setRunning(controller) {
  running = controller;
  if (!running && document.activeElement === byId("stop")) byId("summary").focus({ preventScroll: true });
  byId("stop").hidden = !running;
  byId("cancel").hidden = !running;
  byId("check").textContent = running ? "Reading the files…" : "Check the draft";
  for (const id of ["check", "again"]) byId(id).setAttribute("aria-disabled", Boolean(running));
}

async function run() {
  const given = await form.given();
  if (!given || running) return;
  setRunning(new AbortController());
  byId("back").hidden = true;
  say("Reading the files.");
  let review = null;
  try {
    for await (const line of check(given, running.signal)) {
      if (review) review.add(line);
      else review = begin(line, given);
    }
  } catch (error) {
    if (!running.signal.aborted) warn(error.message);
  }
  setRunning(null);
  if (review) end(review, given.draft);
}

function begin(opening, { draft, against }) {
  byId("again").hidden = byId("download").hidden = true;
  show("results");
  const review = new Review(opening, against.length > 0);
  form.offerText(draft, asText(opening.sentences));
  scrollTo(0, 0);
  byId("summary").focus({ preventScroll: true });
  return review;
}

function end(review, draft) {
  review.end();
  byId("back").hidden = false;
  byId("again").hidden = !review.results.some(isUnchecked);
  byId("download").hidden = !draft.name.toLowerCase().endsWith(".docx");
  byId("download").onclick = () => download(draft, review.results);
}

async function download(draft, results) {
  try {
    const href = URL.createObjectURL(await withComments(draft, results));
    element("a", { href, download: draft.name.replace(/\.docx$/i, " (checked).docx") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say("The Word copy is in your downloads.");
  } catch (error) {
    warn(error.message);
  }
}

byId("given").onsubmit = (event) => {
  event.preventDefault();
  run();
};
byId("again").onclick = run;
byId("stop").onclick = byId("cancel").onclick = () => running?.abort();
byId("edit").onclick = () => {
  running?.abort();
  show("given");
  form.focus();
};
byId("back").onclick = () => {
  show("results");
  byId("summary").focus();
};
// Nothing is stored, so one stray click on a tab would lose the editor's changes. Airflow's frame allows no prompt.
window.onbeforeunload = (event) => {
  if (!form.isEmpty && window.top === window) event.preventDefault();
};
show("given");
