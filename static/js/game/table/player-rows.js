// Drawing the hand onto the players' rows, and into the plain form's fields.
import { element, face, isWild } from "./dom.js";

export const rowElements = () => [...document.querySelectorAll("[data-seat]")];

export const totalBox = (seat) => document.getElementById(`total-${seat}`);

export function drawRows(entry) {
  const { hand } = entry;
  const fields = document.getElementById("hand").elements;
  for (const line of rowElements()) {
    const { seat } = line.dataset;
    const row = hand.rows[seat];
    const calling = seat === hand.caller;
    line.classList.toggle("current", seat === entry.current);
    line.classList.toggle("sat-out", row.satOut);
    line.classList.toggle("declared", row.total !== "");
    line.querySelector(".who").setAttribute("aria-pressed", seat === entry.current);
    for (const mark of line.querySelectorAll(".called, .check")) mark.hidden = !calling;
    line.querySelector("[data-do=sitOut]").textContent = row.satOut ? "Played after all" : "Sat out";

    const box = totalBox(seat);
    if (box.value.trim() !== row.total) box.value = row.total;
    box.placeholder = row.satOut ? "sat out" : "";
    box.inputMode = entry.keys === "type" ? "numeric" : "none";
    fields[`sat_out_${seat}`].checked = row.satOut;
    if (entry.facts.asPoints) continue;
    fields[`cards_${seat}`].value = row.cards.join(" ");
    line.querySelector("[name=caller]").checked = calling;
    drawCards(line, row.cards, entry);
  }
  if (fields.wild) fields.wild.value = hand.wild ?? "";
}

function drawCards(line, cards, { hand, facts }) {
  const held = line.querySelector(".held");
  const drawn = `${cards} ${hand.wild}`;
  if (held.dataset.drawn === drawn) return;
  held.dataset.drawn = drawn;
  held.replaceChildren(...cards.map((rank) => face(rank, hand)));
  const sum = cards.reduce((total, rank) => total + (isWild(rank, hand) ? 0 : facts.values[rank]), 0);
  // Where pairs cancel, a hand is more than a sum: the preview brings the scorer's value.
  line.querySelector(".sum").textContent = !cards.length ? "" : facts.addsUp ? sum : "…";
}

export function clearProblems() {
  for (const problem of document.querySelectorAll(".problem")) problem.replaceChildren();
  for (const box of document.querySelectorAll(".entry [aria-invalid]")) box.removeAttribute("aria-invalid");
}

export function showProblem(seat, message) {
  const error = element("p", "error", message);
  error.setAttribute("role", "alert");
  document.getElementById(`problem-${seat}`).replaceChildren(error);
  revealProblems();
}

/** Put the errors of a page that the server refused beside the same rows here. */
export function copyProblems(page) {
  for (const problem of page.querySelectorAll(".problem")) {
    const here = document.getElementById(problem.id) ?? document.getElementById("problem-hand");
    here.append(...document.importNode(problem, true).children);
  }
  revealProblems();
}

export function revealProblems() {
  const shown = [...document.querySelectorAll(".problem:has(.error)")];
  for (const problem of shown) totalBox(problem.closest("[data-seat]")?.dataset.seat)?.setAttribute("aria-invalid", "true");
  (shown[0]?.closest(".row") ?? shown[0])?.scrollIntoView({ block: "nearest" });
}
