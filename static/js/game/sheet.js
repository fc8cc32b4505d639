// A tap anywhere on a hand's line opens it, as its number does.
addEventListener("click", ({ target }) => {
  if (!target.closest("a")) target.closest(".sheet tbody tr")?.querySelector("a")?.click();
});
