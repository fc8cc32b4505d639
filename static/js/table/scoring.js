// The table page. Save puts the hand in the outbox first, so that nothing depends on the signal.
import { showPage } from "../live.js";
import { emptyHand, isEntered, isUntouched } from "./hand.js";
import { Outbox } from "./outbox.js";
import { Pad } from "./pad.js";
import { copyProblems } from "./rows.js";
import { keep, load } from "./storage.js";
import { drawWaiting } from "./waiting.js";

const SLOW_MS = 1200;
const { game } = document.body.dataset;
const draftName = `draft:${game}`;
const stored = load(draftName);

// `number` is the hand that was next at the first entry, which is how a clash is noticed.
// `fixing` is the key of a refused entry on the pad, and `aside` the draft that it displaced.
let draft = { number: null, fixing: null, aside: null };
let slow = false;
let slowTimer;
let announced = latestEvent();

const outbox = new Outbox(game, { saved: showPage, changed: showOutbox });
const pad = new Pad({ changed: keepDraft, save });

function latestEvent() {
  return document.querySelector(".result")?.dataset.event;
}

function nextNumber() {
  const waiting = outbox.entries.filter((entry) => entry.type === "hand");
  const onServer = Number(document.getElementById("facts").dataset.next);
  return waiting.length ? waiting.at(-1).number + 1 : onServer;
}

function keepDraft() {
  const { hand, current } = pad.entry;
  const untouched = isUntouched(hand);
  draft.number = !Object.values(hand.rows).some(isEntered) ? null : (draft.number ?? nextNumber());
  if (untouched && draft.fixing) return openDraft(draft.aside);
  keep(draftName, untouched ? null : { format: 1, ...draft, hand, current });
}

function openDraft(kept) {
  draft = { number: kept?.number ?? null, fixing: kept?.fixing ?? null, aside: kept?.aside ?? null };
  pad.open(kept?.hand ?? emptyHand(), kept?.current);
  drawWaiting(outbox, { slow, fixing: draft.fixing });
}

function save(hand) {
  const { fixing, number, aside } = draft;
  if (outbox.entries.some((entry) => entry.key === fixing)) outbox.mend(fixing, hand);
  else outbox.add({ type: "hand", number: Math.min(number ?? Infinity, nextNumber()), hand });
  document.activeElement.blur();
  document.querySelector(".flash")?.remove();
  openDraft(aside);
  watchForSlowness();
}

function watchForSlowness() {
  clearTimeout(slowTimer);
  slow = false;
  slowTimer = setTimeout(() => {
    slow = true;
    drawWaiting(outbox, { slow, fixing: draft.fixing });
  }, SLOW_MS);
}

function showOutbox() {
  const { entries, stuck } = outbox;
  const padIsFree = isUntouched(pad.entry.hand) && pad.entry.seats.length;
  if (stuck?.kind === "refused" && entries.length === 1 && entries[0].type === "hand" && padIsFree) {
    // The usual case: the hand that was just saved goes straight back onto the pad.
    openDraft(entries[0]);
    outbox.drop(entries[0].key);
    copyProblems(stuck.page);
  }
  drawWaiting(outbox, { slow, fixing: draft.fixing });
}

const settle = {
  same: (entry) => outbox.drop(entry.key),
  drop: (entry) => outbox.drop(entry.key),
  next() {
    outbox.renumber(Number(document.getElementById("clash").dataset.next));
    if (draft.number) draft.number = nextNumber();
  },
  fix(entry) {
    openDraft({ ...entry, fixing: entry.key, aside: load(draftName) });
    copyProblems(outbox.stuck.page);
  },
};

document.addEventListener("click", (event) => {
  const choice = event.target.closest("[data-settle]")?.dataset.settle;
  if (!choice) return;
  event.preventDefault();
  // Once only: a second tap must not settle the next entry in line.
  const [first] = outbox.entries;
  if (first && first.key === outbox.stuck?.key) settle[choice](first);
  showOutbox();
});

document.getElementById("peek").addEventListener("submit", (event) => {
  event.preventDefault();
  outbox.add({ type: "peek", seat: event.submitter.value });
  watchForSlowness();
});

document.addEventListener("live:shown", () => {
  pad.reseat();
  if (latestEvent() === announced) return;
  announced = latestEvent();
  document.querySelector(".flash")?.remove();
  const said = [...document.querySelectorAll(".result-text, .drinks li, .finale h2")];
  document.getElementById("announcer").textContent = said.map((part) => part.textContent).join(" ");
});

const sendWaiting = () => outbox.entries.length && !draft.fixing && outbox.send();
document.addEventListener("live:heard", sendWaiting);
addEventListener("online", sendWaiting);

if (stored) openDraft(stored);
pad.preview();
watchForSlowness();
outbox.send();
