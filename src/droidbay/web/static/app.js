const FADE_MS = 6000;
const page = () => document.getElementById("page");
const dialog = document.getElementById("dialog");
const toasts = document.getElementById("toasts");

// One redraw at a time, so that a page's own action is not taken for somebody else's news.
let redraws = Promise.resolve();
let actionsDone = 0;
const enqueue = (work) => (redraws = redraws.then(work).catch(() => {}));

async function refresh() {
  await htmx.ajax("GET", location.pathname + location.search, { target: "#page", select: "#page", swap: "outerMorph" });
  htmx.trigger(document.body, "refreshed");
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!page()) return;
  ctx.request.headers["X-Campaign"] = page().dataset.campaign;
  ctx.request.headers["X-Nonce"] = page().dataset.nonce;
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { status, headers } = ctx.response;
  // A page that can no longer be drawn, such as that of a character who was undone, gives way to the bay.
  if (status === 404 && ctx.target === page()) location.assign("/");
  if (status === 401) location.reload();
  if (headers.get("HX-Trigger") === "stale" && !dialog.open) enqueue(refresh);
  if (headers.get("HX-Trigger") !== "done" || headers.has("HX-Redirect")) return;
  actionsDone += 1;
  dialog.close();
  for (const field of document.querySelectorAll("[data-keep]")) field.defaultValue = field.value;
  ctx.sourceElement.closest("form")?.reset();
  enqueue(refresh).then(() => {
    const due = document.querySelector(".due");
    if (due && ctx.request.action.match(/wait|settle/)) due.querySelector("button").focus();
    else if (due && ctx.request.body?.has?.("_now")) due.scrollIntoView({ block: "center" });
  });
});

document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  if (ctx?.request.method === "POST" && error instanceof TypeError) {
    toasts.innerHTML = '<div class="toast refusal"><p>Droidbay is not answering. Start it again, then repeat that.</p></div>';
  }
});

new MutationObserver(() => {
  toasts.firstElementChild?.scrollTo(0, toasts.firstElementChild.scrollHeight);
  const toast = toasts.querySelector("[data-fades]");
  if (toast) setTimeout(() => toast.remove(), FADE_MS);
}).observe(toasts, { childList: true });

new MutationObserver(() => {
  if (!dialog.firstElementChild || dialog.open) return;
  toasts.replaceChildren();
  dialog.showModal();
  const first = dialog.querySelector(".first .go button:enabled") ??
    [...dialog.querySelectorAll(".fields :is(input:not([type=checkbox]), textarea)")].find((field) => !field.value && field.checkVisibility()) ??
    dialog.querySelector(".go button:enabled");
  first?.focus();
}).observe(dialog, { childList: true });
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-close]")) return;
  if (target.closest(".toast")) target.closest(".toast").remove();
  else dialog.close();
});

document.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-grows]");
  if (row && !row.nextElementSibling) row.after(document.getElementById(row.dataset.grows).content.cloneNode(true));
}, true);
