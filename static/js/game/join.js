// Someone joins: one name, either typed or ticked.
const box = document.getElementById("name");
const chips = [...box.form.querySelectorAll("[name=chosen]")];

box.form.addEventListener("input", ({ target }) => {
  if (target !== box && !chips.includes(target)) return;
  for (const chip of chips) chip.checked &&= chip === target;
  if (target.checked) box.value = "";
});
