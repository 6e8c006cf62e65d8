// A chosen or dropped file goes into the paste box, where it is previewed like any paste.
async function readInto(box, file) {
  const response = await fetch("/text", { method: "POST", body: file, headers: { "HX-Request": "true" } });
  if (!response.ok) return void (document.getElementById("toasts").innerHTML = await response.text());
  box.value = await response.text();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset?.readsInto && target.files[0]) readInto(target.form.elements[target.dataset.readsInto], target.files[0]);
});

document.addEventListener("drop", (event) => {
  const box = event.target.closest("form")?.querySelector("textarea[name=text]");
  if (!box || !event.dataTransfer.files[0]) return;
  event.preventDefault();
  readInto(box, event.dataTransfer.files[0]);
});
document.addEventListener("dragover", (event) => {
  if (event.target.closest?.("form")?.querySelector("[data-reads-into]")) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset?.example) target.form.elements.text.placeholder = target.dataset.example;
});

// Corrections belong to the text that they were made for.
document.addEventListener("input", ({ target }) => {
  if (["text", "treat_as", "rules"].includes(target.name)) target.form.querySelector(".offers")?.remove();
}, true);

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (target.closest("summary")?.parentNode !== menu) menu.open = false;
});
