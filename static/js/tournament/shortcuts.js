// Shortcuts on the tournament's pages. Each has a plain form behind it.
import { fetchPage, showPage } from "../common/live-updates.js";
import "./clock.js";

// A refused button leaves its own address in the bar, and the page stays live by fetching that.
const own = document.querySelector("link[rel=canonical]");
if (own) history.replaceState(null, "", own.href);

// Checking in keeps the list where it is, so that the next name is still under the thumb.
// Checking someone out once play has begun loads the page, which says what follows.
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "check-in" || "announced" in submitter.dataset) return;
  event.preventDefault();
  const action = submitter.formAction;
  const answer = await fetchPage(action, { method: "POST", body: new FormData(form) }).catch(() => null);
  if (answer?.status === 200) return showPage(answer.page);
  form.action = action;
  form.submit();
});

// The second name tapped makes the swap; a second at the same table replaces the first.
document.addEventListener("change", ({ target: chair }) => {
  if (chair.name !== "chair") return;
  const other = [...chair.form.querySelectorAll(":checked")].find((box) => box !== chair);
  if (!other || !chair.checked) return;
  if (other.closest("fieldset") === chair.closest("fieldset")) other.checked = false;
  else chair.form.requestSubmit();
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
