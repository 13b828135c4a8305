// Building the page. Text only ever becomes text nodes, so nothing that a user gives is read as markup.

export const byId = (id) => document.getElementById(id);

/** Children that are null, false or empty are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Says the words to a screen reader, without moving the focus. */
export function say(words) {
  byId("spoken").textContent = words;
}

/** Shows what went wrong at the top of the page. With no arguments, clears it. */
export function warn(...causes) {
  byId("alert").replaceChildren(...causes.map((cause) => element("p", { class: "notice false" }, cause)));
  if (causes.length) byId("alert").scrollIntoView({ block: "nearest" });
}
