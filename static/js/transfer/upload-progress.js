// Shows that a form is at work while its file is on its way.
addEventListener("submit", ({ target: form, submitter }) => {
  if (submitter?.matches("[data-import]")) form.querySelector("[data-progress]").hidden = false;
});

// Coming back to the page finds it as it was left, bar and all.
addEventListener("pageshow", () => {
  for (const meter of document.querySelectorAll("[data-progress]")) meter.hidden = true;
});
