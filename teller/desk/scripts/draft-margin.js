// What is known of the sentence in hand: its problems, and the sources' own words.

import { element } from "./elements.js";
import { isUnchecked, kindOf, toneOf } from "./draft-results.js";

const STANCES = { supports: "For it", contradicts: "Against it", neutral: "Gives no status" };
const STATED_BY = { arithmetic: "The sum gives", weekday: "The calendar has", headline: "The story says", repeat: "It was judged" };

const soft = (...children) => element("p", { class: "soft" }, ...children);
const card = (tone, title, ...children) =>
  element("article", { class: tone }, element("h3", { class: "status" }, title), ...children);

/** The margin's contents. `result` is undefined until the sentence has been checked. */
export function margin(title, result, hasSources) {
  const heading = element("h2", {}, title);
  if (!result) return [heading, soft("This sentence has not been checked yet.")];
  const quoted = new Set(result.problems.map((problem) => problem.quote?.text));
  const passages = (result.passages ?? []).filter((quote) => !quoted.has(quote.text)).map((quote) => passage(quote));
  const cards = result.problems.map(problemCard);
  if (isUnchecked(result)) {
    cards.push(card("not_checked", "Not checked", element("p", {}, result.failure), soft("Check this sentence yourself.")));
  }
  if (!cards.length && result.outcome === "borne_out") {
    cards.push(card("borne_out", "Borne out", passages.length ? passages.splice(0) : element("p", {}, "By the desk's sources, below.")));
  } else if (!cards.length) {
    const words = "Teller found no problem here, and nothing that bears it out.";
    cards.push(card("nothing_raised", "Nothing raised", element("p", {}, words), !hasSources && soft("No sources were given.")));
  }
  const nearest = passages.length ? [element("h2", {}, "Nearest in your sources"), ...passages] : [];
  return [heading, ...cards, ...nearest, ...deskEvidence(result)];
}

function problemCard(problem) {
  const tone = toneOf(problem);
  const isLong = [problem.claimed, problem.stated ?? ""].some((words) => words.length > 28);
  // A repeat's `stated` is a rating, such as "false", and not the right words.
  const stated = problem.kind === "repeat" ? "rating" : "stated";
  const row = (label, words, marking) => [
    element("dt", { class: "soft" }, label),
    element("dd", {}, element("mark", { class: marking }, words)),
  ];
  return card(
    tone,
    kindOf(problem),
    element(
      "dl",
      { class: isLong ? "versus long" : "versus" },
      problem.claimed && row("The draft says", problem.claimed, tone),
      problem.stated && row(STATED_BY[problem.kind] ?? "The source says", problem.stated, stated),
    ),
    element("p", {}, problem.in_words),
    problem.quote && tone === "not_found" && element("span", { class: "tag" }, "The nearest passage"),
    problem.quote && passage(problem.quote, stated === "stated" ? problem.stated : null),
  );
}

function passage(quote, stated) {
  const origin = [quote.source, quote.where].filter(Boolean).join(", ");
  return element("blockquote", {}, element("p", {}, withMarked(quote.text, stated)), element("footer", { class: "soft" }, linked(origin, quote.url)));
}

/** The text, with the first place where it has those whole words marked: "4" is not in "14" or "4.5". */
function withMarked(text, words) {
  if (!words?.trim()) return text;
  const literal = words.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const whole = `(?<![\\p{L}\\p{N}]|\\d[.,])${literal}(?![\\p{L}\\p{N}]|[.,]\\d)`;
  const found = new RegExp(whole, "u").exec(text) ?? new RegExp(whole, "iu").exec(text);
  if (!found) return text;
  return [text.slice(0, found.index), element("mark", { class: "stated" }, found[0]), text.slice(found.index + found[0].length)];
}

/** In a new tab, since leaving the page would lose the results. */
function linked(words, url) {
  if (!/^https?:\/\//i.test(url ?? "")) return words;
  return element("a", { href: url, target: "_blank", rel: "noreferrer" }, words);
}

function deskEvidence(result) {
  if (!result.evidence?.length) return [];
  const status = card(result.status, result.status, element("p", {}, result.explanation), result.evidence.map(citation));
  return [element("h2", {}, "The desk's sources"), status];
}

function citation(cited) {
  const origin = [cited.source, cited.title].filter(Boolean).join(": ");
  const rating = cited.checker && `${cited.checker} rated it “${cited.rating_wording ?? "no rating"}”.`;
  return element(
    "blockquote",
    {},
    element("span", { class: "tag" }, STANCES[cited.stance], cited.is_worked_out && " · worked out from the figures"),
    element("p", {}, cited.quote),
    rating && soft(rating),
    cited.note && soft(cited.note),
    element("footer", { class: "soft" }, cited.published_at && `${cited.published_at.slice(0, 10)} · `, linked(origin, cited.url)),
  );
}
