// The table page. Save puts the hand in the outbox first, so that nothing depends on the signal.
import { showPage } from "../../common/live-updates.js";
import { emptyHand, isUntouched } from "./hand-state.js";
import { Outbox } from "./outbox.js";
import { Pad } from "./pad.js";
import { copyProblems } from "./player-rows.js";
import { keep, load } from "./storage.js";
import { drawWaiting } from "./outbox-notice.js";

const SLOW_MS = 1200;
const { game } = document.body.dataset;
const draftName = `draft:${game}`;
const stored = load(draftName);

// `place` is the hand that was next at the first tap, which is how a clash is noticed.
// `fixing` is the key of a refused entry on the pad, and `aside` the draft that it displaced.
let draft = { place: null, fixing: null, aside: null };
let slow = false;
let slowTimer;
let announced = latestEvent();

const outbox = new Outbox(game, { saved: showPage, changed: showOutbox });
const pad = new Pad({ changed: keepDraft, save });

function latestEvent() {
  return document.querySelector(".result")?.dataset.event;
}

function placeIn(id) {
  const { next, bookmark } = document.getElementById(id).dataset;
  return { number: Number(next), bookmark };
}

function nextPlace() {
  const last = outbox.entries.findLast((entry) => entry.type === "hand");
  return last ? { number: last.number + 1, bookmark: last.bookmark } : placeIn("facts");
}

function keepDraft() {
  const { hand, current } = pad.entry;
  const untouched = isUntouched(hand);
  draft.place = untouched ? null : (draft.place ?? nextPlace());
  if (untouched && draft.fixing) return openDraft(draft.aside);
  keep(draftName, untouched ? null : { format: 1, ...draft, hand, current });
}

function openDraft(kept) {
  draft = { place: kept?.place ?? null, fixing: kept?.fixing ?? null, aside: kept?.aside ?? null };
  pad.open(kept?.hand ?? emptyHand(), kept?.current);
  drawWaiting(outbox, { slow, fixing: draft.fixing });
}

const asDraft = ({ number, bookmark, hand }) => ({ place: { number, bookmark }, hand });

function save(hand) {
  const { fixing, place, aside } = draft;
  if (outbox.entries.some((entry) => entry.key === fixing)) outbox.mend(fixing, hand);
  else outbox.add({ type: "hand", ...(place ?? nextPlace()), hand });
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
    openDraft(asDraft(entries[0]));
    outbox.drop(entries[0].key);
    copyProblems(stuck.page);
  }
  drawWaiting(outbox, { slow, fixing: draft.fixing });
}

const settle = {
  same: (entry) => outbox.drop(entry.key),
  drop: (entry) => outbox.drop(entry.key),
  next() {
    outbox.renumber(placeIn("clash"));
    draft.place = null;
    keepDraft();
  },
  fix(entry) {
    openDraft({ ...asDraft(entry), fixing: entry.key, aside: load(draftName) });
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
