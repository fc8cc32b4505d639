// What a person has opened, ticked or typed is kept when its live region is replaced.
const PARTS = "details, summary, input:not([type=hidden]), select, textarea";
const touched = new WeakSet();

addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  if (fold) touched.add(fold);
});
addEventListener("input", ({ target }) => touched.add(target));
// Once a form is sent, the server says what it holds, and whether its <details> stays open.
addEventListener("submit", ({ target: form, submitter }) => {
  for (const part of [...form.elements, (submitter ?? form).closest("details")]) touched.delete(part);
});

/** An element is identified by what it acts on, not by its position: lists grow and shrink. */
function nameOf(part) {
  if (part.matches("summary")) return `summary ${nameOf(part.parentElement)}`;
  if (part.matches("details")) {
    const { ariaLabel, textContent } = part.querySelector("summary");
    const action = part.querySelector("form")?.getAttribute("action");
    return part.id || `${ariaLabel} ${textContent.replace(/\d+/g, "")} ${action}`;
  }
  const choice = part.matches("[type=radio], [type=checkbox]") && part.value;
  return `${part.id} ${part.closest("form")?.getAttribute("action")} ${part.name} ${choice}`;
}

function partsOf(region) {
  const parts = new Map();
  for (const part of region.querySelectorAll(PARTS)) {
    let name = nameOf(part);
    while (parts.has(name)) name += "+";
    parts.set(name, part);
  }
  return parts;
}

/** Copy that state from `old` to `fresh`. Returns the part of `fresh` that is to have the focus. */
export function keepState(old, fresh) {
  const twins = partsOf(fresh);
  let focus;
  for (const [name, part] of partsOf(old)) {
    const twin = twins.get(name);
    if (!twin) continue;
    if (part === document.activeElement) focus = twin;
    if (!touched.has(part)) continue;
    touched.add(twin);
    if (part.matches("details")) twin.open = part.open;
    else if (part.matches("[type=radio], [type=checkbox]")) twin.checked = part.checked;
    else if (part.type === "file") twin.files = part.files;
    else twin.value = part.value;
    if (part.selectionStart != null) twin.setSelectionRange(part.selectionStart, part.selectionEnd);
  }
  return focus;
}
