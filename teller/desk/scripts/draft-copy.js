// The copy, laid out as a story, with its problems marked.

import { element } from "./elements.js";
import { isUnchecked, kindOf, toneOf } from "./draft-results.js";

const TAGS = { headline: "h2", heading: "h3" };
const LABELS = { headline: "Headline: ", heading: "Subhead: ", caption: "Caption: " };

function paragraphs(sentences) {
  const found = new Map();
  sentences.forEach(({ paragraph, part }, number) => {
    if (!found.has(paragraph)) found.set(paragraph, { part, numbers: [] });
    found.get(paragraph).numbers.push(number);
  });
  return [...found.values()];
}

/** Fills `copy`, and returns each sentence's element. */
export function layOut(copy, sentences) {
  const spans = sentences.map(({ sentence }, number) =>
    element("span", { class: "sentence waiting", role: "button", tabindex: number ? -1 : 0, "aria-controls": "margin" }, sentence),
  );
  copy.replaceChildren(
    ...paragraphs(sentences).map(({ part, numbers }) =>
      element(TAGS[part] ?? "p", { class: part }, numbers.flatMap((number) => [spans[number], " "])),
    ),
  );
  return spans;
}

/** The copy as plain text, with the labels by which Teller knows its parts. */
export function asText(sentences) {
  return paragraphs(sentences)
    .map(({ part, numbers }) => (LABELS[part] ?? "") + numbers.map((number) => sentences[number].sentence).join(" "))
    .join("\n\n");
}

export function mark(span, result) {
  const kinds = [...new Set(result.problems.map(kindOf))].join(", ");
  span.className = `sentence ${result.outcome}`;
  span.replaceChildren(...marked(result.sentence, result.problems));
  if (kinds) span.append(element("span", { class: "unseen" }, ` (Problem: ${kinds})`));
  if (isUnchecked(result)) span.append(element("span", { class: "flag not_checked" }, "not checked"));
}

/** Where problems overlap, a wrong one shows. One that points at no words marks the whole sentence. */
function marked(sentence, problems) {
  // Offsets count code points, and a JavaScript string's indexes do not.
  const characters = [...sentence];
  const tones = characters.map(() => null);
  for (const tone of ["not_found", "wrong"]) {
    for (const { start, end } of problems.filter((problem) => toneOf(problem) === tone)) {
      tones.fill(tone, ...(start < Math.min(end, tones.length) ? [start, end] : []));
    }
  }
  const runs = [];
  characters.forEach((character, place) => {
    if (!place || tones[place] !== tones[place - 1]) runs.push({ tone: tones[place], text: "" });
    runs.at(-1).text += character;
  });
  return runs.map(({ tone, text }) => (tone ? element("mark", { class: tone }, text) : text));
}
