// formats/recognition.py reads the text on each side of this line by itself.
const NEXT_FILE = "\n\n=== Next file ===\n\n";

async function textOfFile(file) {
  const response = await fetch("/text", { method: "POST", body: file, headers: { "HX-Request": "true" } });
  const text = await response.text();
  if (response.ok) return text;
  throw new Error(new DOMParser().parseFromString(text, "text/html").querySelector("p")?.textContent ?? text);
}

// Chosen or dropped files go into the paste box, after any `texts`, where they are previewed like any paste.
async function readInto(box, files, texts = []) {
  const refused = box.form.querySelector(".refused-files");
  refused.replaceChildren();
  for (const file of files) {
    try {
      texts.push(await textOfFile(file));
    } catch ({ message }) {
      refused.append(Object.assign(document.createElement("p"), { className: "problem", textContent: `${file.name}: ${message}` }));
    }
  }
  if (refused.childElementCount === files.length) return;
  box.value = texts.join(NEXT_FILE);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset?.readsInto) readInto(target.form.elements[target.dataset.readsInto], [...target.files]);
});

document.addEventListener("drop", (event) => {
  const box = event.target.closest("form")?.querySelector("textarea[name=text]");
  if (!box || !event.dataTransfer.files[0]) return;
  event.preventDefault();
  readInto(box, [...event.dataTransfer.files], box.value.trim() ? [box.value] : []);
});
document.addEventListener("dragover", (event) => {
  if (event.target.closest?.("form")?.querySelector("[data-reads-into]")) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset?.example) target.form.elements.text.placeholder = target.dataset.example;
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (target.closest("summary")?.parentNode !== menu) menu.open = false;
});

// What is changed on the preview's cards is kept in hidden fields, by the character's id. They stay while a card is
// left out, or is gone because its block is half typed.
const keptFields = (form) => [...form.querySelectorAll("[data-kept]")];
const previewAgain = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));

function keepChange(form, key, name, value) {
  keptFields(form).find((field) => field.dataset.kept === key)?.remove();
  if (value === null) return;
  const field = form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  field.dataset.kept = key;
}

document.addEventListener("input", ({ target }) => {
  if (!target.dataset?.sets) return;
  const changed = target.type === "checkbox" ? target.checked : target.value !== target.dataset.read;
  keepChange(target.form, target.id, target.dataset.sets, changed ? target.value : null);
}, true);

document.addEventListener("toggle", ({ target }) => {
  if (!target.open || !target.matches("[data-undrawn]")) return;
  keepChange(target.closest("form"), target.id, "_opened", target.closest(".offer").dataset.character);
  previewAgain(target.closest("form"));
}, true);

// An id comes from the name. A card with a new id, in the place and with the stats of one that has gone, was renamed.
const lastCards = new WeakMap();

function followRenames(form) {
  const cards = [...form.querySelectorAll(".offer")].map((card) => ({ ...card.dataset }));
  const before = lastCards.get(form) ?? [];
  lastCards.set(form, cards);
  if (cards.length !== before.length) return;
  const [oldIds, newIds] = [before, cards].map((list) => new Set(list.map((card) => card.character)));
  cards.forEach(({ character, stats }, place) => {
    const old = before[place].character;
    if (oldIds.has(character) || newIds.has(old) || stats !== before[place].stats) return;
    for (const field of keptFields(form).filter((each) => each.dataset.kept.includes(old))) {
      const renamed = [field.dataset.kept, field.name, field.value].map((text) => text.replace(old, character));
      field.remove();
      keepChange(form, ...renamed);
      previewAgain(form);
    }
  });
}

document.addEventListener("htmx:after:swap", () => {
  const form = document.querySelector(".offers")?.closest("form");
  if (form) followRenames(form);
});
