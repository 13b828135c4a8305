// The draft and its sources, as the editor gives them. Each file is held as {name, bytes}, in memory only.

import { byId, element, say, warn } from "./elements.js";

const textFile = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

function size(bytes) {
  const [amount, unit] = bytes < 1e6 ? [Math.ceil(bytes / 1e3), "kB"] : [+(bytes / 1e6).toFixed(1), "MB"];
  return `${amount} ${unit}`;
}

function listed(file, remove) {
  const button = element("button", { type: "button", class: "quiet", "aria-label": `Remove ${file.name}` }, "Remove");
  button.onclick = remove;
  return element("li", {}, element("b", {}, file.name), element("span", { class: "soft" }, size(file.bytes.length)), button);
}

function takeFiles(zone, button, picker, take) {
  button.onclick = () => picker.click();
  picker.onchange = () => {
    take([...picker.files]);
    picker.value = "";
  };
  zone.ondragover = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.add("over");
  };
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = zone.onpaste = (event) => {
    zone.classList.remove("over");
    const { files, types } = event.dataTransfer ?? event.clipboardData;
    // Word puts a picture of the copied text on the clipboard, beside the text.
    if (!files.length || (event.type === "paste" && types.includes("text/plain"))) return;
    event.preventDefault();
    take([...files]);
  };
}

export class DraftForm {
  #limits = JSON.parse(byId("given").dataset.limits);
  #file = null;
  #sources = [];
  #pastes = 0;
  #reading = Promise.resolve();

  constructor() {
    const inTurn = (take) => (files) => (this.#reading = this.#reading.then(() => take(files)));
    takeFiles(byId("draft-zone"), byId("choose-draft"), byId("draft-picker"), inTurn((files) => this.#takeDraft(files)));
    takeFiles(byId("source-zone"), byId("choose-sources"), byId("source-picker"), inTurn((files) => this.#takeSources(files)));
    byId("add-source").onclick = () => {
      warn(...this.#takePastedSource());
      byId("source-text").focus();
    };
    // A file that misses both zones would open in the page's place, and everything given would be lost.
    window.ondragover = window.ondrop = (event) => {
      if (event.dataTransfer.types.includes("Files")) event.preventDefault();
    };
  }

  get isEmpty() {
    return !(this.#file || this.#sources.length || byId("draft-text").value || byId("source-text").value);
  }

  /** What to check, as {draft, against}. Null, with the reason shown, if it cannot be checked. */
  async given() {
    await this.#reading;
    const faults = this.#takePastedSource();
    const text = byId("draft-text").value;
    const draft = this.#file ?? textFile("draft.txt", text);
    const total = [draft, ...this.#sources].reduce((sum, file) => sum + file.bytes.length, 0);
    if (!this.#file && !text.trim()) faults.push("Paste a draft, or choose its file.");
    if (total > this.#limits.total_bytes) {
      faults.push(`The files come to ${size(total)}, over the limit of ${size(this.#limits.total_bytes)}: remove a source.`);
    }
    warn(...faults);
    return faults.length ? null : { draft, against: [...this.#sources] };
  }

  /** Offers to put the text that was read from `file` in the file's place. */
  offerText(file, text) {
    if (file !== this.#file) return;
    byId("as-text").hidden = false;
    byId("as-text").onclick = () => {
      byId("draft-text").value = text;
      this.#setDraft(null);
      this.focus();
    };
  }

  focus() {
    byId(this.#file ? "choose-draft" : "draft-text").focus();
  }

  async #read(file, suffixes) {
    if (!suffixes.some((suffix) => file.name.toLowerCase().endsWith(suffix))) {
      throw new Error(`${file.name} cannot be read here: give a file that ends in one of ${suffixes.join(", ")}.`);
    }
    if (file.size > this.#limits.file_bytes) {
      throw new Error(`${file.name} is over the limit of ${size(this.#limits.file_bytes)} for one file.`);
    }
    try {
      return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    } catch {
      throw new Error(`${file.name} could not be opened: choose it again.`);
    }
  }

  async #takeDraft(files) {
    if (files.length > 1) return warn("Give one file as the draft. The others belong under “Its sources”.");
    if (!files.length) return;
    try {
      this.#setDraft(await this.#read(files[0], this.#limits.draft_suffixes));
      warn();
      say(`The draft is ${files[0].name}.`);
    } catch (error) {
      warn(error.message);
    }
  }

  #setDraft(file) {
    this.#file = file;
    const remove = () => {
      this.#setDraft(null);
      this.focus();
    };
    byId("draft-file").replaceChildren(...(file ? [listed(file, remove)] : []));
    byId("draft-pasted").hidden = Boolean(file);
    byId("draft-chosen").hidden = !file;
    byId("as-text").hidden = true;
  }

  async #takeSources(files) {
    const faults = [];
    for (const file of files) {
      try {
        this.#addSource(await this.#read(file, this.#limits.source_suffixes));
      } catch (error) {
        faults.push(error.message);
      }
    }
    warn(...faults);
  }

  /** Lists what is in the box for a source, and returns any reason why it could not. */
  #takePastedSource() {
    const box = byId("source-text");
    if (!box.value.trim()) return [];
    try {
      this.#addSource(textFile(`Pasted source ${this.#pastes + 1}.txt`, box.value));
    } catch (error) {
      return [error.message];
    }
    this.#pastes += 1;
    box.value = "";
    return [];
  }

  /** Results cite a source by its name, so a file takes the place of one with the same name. */
  #addSource(file) {
    const others = this.#sources.filter((each) => each.name !== file.name);
    if (others.length >= this.#limits.sources) {
      throw new Error(`${file.name} was left out: a draft can have at most ${this.#limits.sources} sources.`);
    }
    say(`${others.length < this.#sources.length ? "Replaced" : "Added"} ${file.name}.`);
    this.#setSources([...others, file]);
  }

  #setSources(sources) {
    this.#sources = sources;
    const remove = (file) => () => {
      this.#setSources(this.#sources.filter((each) => each !== file));
      say(`Removed ${file.name}.`);
      byId("choose-sources").focus();
    };
    byId("source-files").replaceChildren(...sources.map((file) => listed(file, remove(file))));
  }
}
