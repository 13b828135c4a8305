// What the results of a check amount to, in words. A sentence with no result yet is `undefined`.

import { counted } from "./elements.js";

const KINDS = {
  figure: "Figure",
  unit: "Unit",
  date: "Date",
  name: "Name",
  place: "Place",
  title: "Title",
  quotation: "Quotation",
  speaker: "Speaker",
  negation: "Denial",
  direction: "Direction",
  hedge: "Hedge dropped",
  wording: "Wording",
  arithmetic: "Arithmetic",
  headline: "Headline",
  weekday: "Weekday",
  repeat: "Repeat of a ruled claim",
  not_found: "Not found",
};

export const OUTCOMES = {
  wrong: "may be wrong",
  not_found: "not found",
  not_checked: "not checked",
  borne_out: "borne out",
  nothing_raised: "with nothing raised",
};

export const kindOf = (problem) => KINDS[problem.kind] ?? problem.kind;
export const toneOf = (problem) => (problem.kind === "not_found" ? "not_found" : "wrong");
export const isUnchecked = (result) => result.outcome === "not_checked" || Boolean(result.failure);
export const needsALook = (result) => result.problems.length > 0 || isUnchecked(result);

/** Stands for a sentence that the check never reached. */
export const unreached = (placed) => ({
  ...placed,
  outcome: "not_checked",
  failure: "The check ended before this sentence.",
  problems: [],
});

export function summary(results, total, hasNotes) {
  const problems = results.flatMap((result) => result.problems).length;
  const unchecked = results.filter(isUnchecked).length;
  if (results.length < total) {
    return `Checked ${results.length} of ${total}${problems ? `: ${counted(problems, "problem")} so far` : "…"}`;
  }
  if (unchecked) return `Incomplete: ${counted(unchecked, "sentence")} not checked${problems ? `, ${counted(problems, "problem")} so far` : ""}`;
  const faulty = results.filter((result) => result.problems.length).length;
  if (problems) return `${counted(problems, "problem")} in ${counted(faulty, "sentence")}`;
  return hasNotes ? "Nothing raised in what could be checked" : "Nothing raised";
}

/** The sentence's result, for a screen reader. */
export function spoken(result) {
  const problems = result.problems.map((problem) => `${kindOf(problem)}: ${problem.in_words}`);
  if (isUnchecked(result)) problems.push(`Not checked. ${result.failure ?? ""}`);
  return problems.join(" ") || (result.outcome === "borne_out" ? "Borne out." : "Nothing raised.");
}
