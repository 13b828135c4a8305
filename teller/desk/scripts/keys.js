// Working the queue by keyboard. The keys act only while the focus is in the queue, and not in a field.

const queue = document.getElementById("queue");
const PLACE = "teller-queue-place";

const cards = () => [...queue.querySelectorAll("article")].filter((card) => !card.closest("details:not([open])"));

function focus(card) {
  if (!card) return;
  card.tabIndex = -1;
  card.focus();
}

/** The link to the card's claim, or else to its finding. A repeat links to the ruled claim before its own. */
function pageOf(card) {
  const own = (kind) => [...card.querySelectorAll(`a[href^="${location.pathname}${kind}/"]`)];
  return (card.id.startsWith("claim-") ? own("claims")[0] : own("claims").at(-1)) ?? own("findings")[0];
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const card = event.target.closest("article");
  if (event.target.matches("input, textarea, select")) {
    if (event.key === "Escape") focus(card);
    return;
  }
  const all = cards(), at = all.indexOf(card);
  const actions = {
    j: () => focus(all[at + 1]),
    k: () => focus(all[Math.max(at - 1, 0)]),
    o: () => card && pageOf(card)?.click(),
    t: () => card?.querySelector("[data-takes]")?.click(),
    d: () => card?.querySelector("input[name=reason]")?.focus(),
  };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
}

/** After acting on a card, or coming back from its page, go on from that card or the one that took its place. */
function keepPlace(event) {
  const card = event.target.closest("article");
  if (card && event.target.closest("a, form")) sessionStorage[PLACE] = JSON.stringify([card.id, cards().indexOf(card)]);
}

if (queue) {
  addEventListener("keydown", (event) => (queue.contains(event.target) || event.target === document.body) && press(event));
  for (const kind of ["click", "submit"]) queue.addEventListener(kind, keepPlace);
  if (sessionStorage[PLACE]) {
    const [id, at] = JSON.parse(sessionStorage[PLACE]);
    delete sessionStorage[PLACE];
    focus(cards().find((card) => card.id === id) ?? cards()[at]);
  }
}
