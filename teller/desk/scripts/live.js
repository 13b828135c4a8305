// While anything is marked `data-waiting`, the parts marked `data-live` are fetched again, each by its id.
// A form marked `data-in-place` is sent without leaving the page.

const PAUSE = 1500, LONGEST_PAUSE = 15_000;
let timer, latest = 0, rounds = 0;

function trouble(words) {
  document.getElementById("trouble")?.remove();
  if (!words) return;
  const notice = Object.assign(document.createElement("p"), { id: "trouble", className: "notice false", role: "alert" });
  notice.textContent = words;
  (document.querySelector("[data-live]") ?? document.querySelector("main")).before(notice);
}

/** A part that someone is typing in, or that has not changed, is left alone. */
function swap(page) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    const isTypedIn = part.contains(document.activeElement) && document.activeElement.matches("input, textarea, select");
    if (fresh && !isTypedIn && fresh.innerHTML !== (part.fetched ?? part.innerHTML)) {
      part.fetched = fresh.innerHTML;
      part.replaceChildren(...fresh.childNodes);
    }
  }
}

/** Returns whether the desk took the request. Of two that overlap, only the later is shown. */
async function load(address, options) {
  clearTimeout(timer);
  const own = ++latest;
  try {
    const reply = await fetch(address, options);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (own !== latest) return reply.ok;
    trouble(reply.ok ? "" : (page.querySelector("[role=alert]")?.textContent ?? `The desk answered ${reply.status}.`));
    if (reply.ok) swap(page);
    return reply.ok;
  } catch {
    trouble("The desk cannot be reached, so this page may be out of date.");
    return false;
  } finally {
    if (own === latest) watch();
  }
}

function watch() {
  const pause = Math.min(PAUSE * 1.05 ** rounds++, LONGEST_PAUSE);
  if (document.querySelector("[data-live] [data-waiting]")) timer = setTimeout(load, pause, location.href);
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  rounds = 0;
  const sent = load(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  if (await sent) form.reset();
  form.ariaBusy = null;
});

watch();
