// The page's two requests. Whatever goes wrong is thrown as an Error whose message an editor can act on.

import { byId } from "./elements.js";

const { base, token } = byId("given").dataset;
const LOGGED_OUT = "Your login has expired. Log in to Airflow in another tab, then try again here: your draft and sources are still on this page.";
const BROKEN = "The connection to the desk broke before the check was finished.";

function encoded({ name, bytes }) {
  const pieces = [];
  for (let start = 0; start < bytes.length; start += 8192) {
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + 8192)));
  }
  return { name, content: btoa(pieces.join("")) };
}

async function post(path, body, type, signal) {
  const headers = { "Content-Type": "application/json", "X-Form-Token": token };
  const response = await fetch(base + path, { method: "POST", headers, body: JSON.stringify(body), redirect: "manual", cache: "no-store", signal }).catch(() => {
    throw new Error("The desk could not be reached. Try again in a moment.");
  });
  if (response.status === 401 || response.type === "opaqueredirect") throw new Error(LOGGED_OUT);
  if (response.ok && response.headers.get("Content-Type")?.startsWith(type)) return response;
  // The desk's refusal gives its cause, and a proxy's does not.
  const cause = (await response.json().catch(() => null))?.error;
  throw new Error(cause ?? `The desk gave an answer that this page cannot use (HTTP ${response.status}).`);
}

async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      const whole = (rest + piece.value).split("\n");
      rest = whole.pop();
      for (const line of whole) if (line) yield JSON.parse(line);
    }
  } catch {
    throw new Error(BROKEN);
  }
}

/** Yields {sentences, notes}, and then each sentence's result. It throws unless every result came. */
export async function* check({ draft, against }, signal) {
  const body = { draft: encoded(draft), against: against.map(encoded) };
  let owed = null;
  for await (const line of lines(await post("/draft/check", body, "application/x-ndjson", signal))) {
    if (line.error) throw new Error(line.error);
    owed = owed === null ? line.sentences.length : owed - 1;
    yield line;
  }
  if (owed !== 0) throw new Error(BROKEN);
}

export async function withComments(draft, results) {
  const needed = results.map(({ sentence, paragraph, failure, problems }) => ({ sentence, paragraph, failure, problems }));
  return (await post("/draft/comments", { draft: encoded(draft), results: needed }, "application/vnd.openxmlformats")).blob();
}
