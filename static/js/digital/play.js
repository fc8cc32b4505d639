// The card table: moves without a page load, and bots at a pace that a person can follow.
import { fetchPage, refresh, showPage } from "../common/live-updates.js";

const BOT_PAUSE_MS = 800;
const PATIENCE_CHECK_MS = 3000;
const NO_SIGNAL = "No signal, so that may not have been played. Try again.";
let sending = false;
let botTimer;
let botsAfter;
let patienceTimer;

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const { page } = await fetchPage(form.action, { method: "POST", body });
  if (page.getElementById("scene")) return showPage(page);
  complain(page.querySelector("main p")?.textContent ?? NO_SIGNAL);
}

function complain(text) {
  const error = Object.assign(document.createElement("p"), { className: "error", textContent: text });
  document.getElementById("problem").replaceChildren(error);
}

async function play(event) {
  if (!event.target.matches("[data-quiet]")) return;
  event.preventDefault();
  if (sending) return;
  sending = true;
  // A move loads no page, so a message from the last one would take the cards' room for good.
  document.querySelector(".flash")?.remove();
  const byKeyboard = event.submitter?.matches(":focus-visible");
  try {
    await send(event.target, event.submitter);
  } catch {
    complain(NO_SIGNAL);
    refresh();
  }
  sending = false;
  if (byKeyboard) document.querySelector("#own :is(input, [form=move]), #draw:enabled")?.focus();
}

/** The pause starts when a move is first shown, however often the page is fetched meanwhile. */
function paceBots() {
  const form = document.getElementById("bot-move");
  const after = form && `${form.elements.deal.value} ${form.elements.seen.value}`;
  if (after === botsAfter) return;
  botsAfter = after;
  clearTimeout(botTimer);
  if (form) botTimer = setTimeout(moveBot, BOT_PAUSE_MS);
}

async function moveBot() {
  const after = botsAfter;
  // Nobody would see the move on a hidden page. With no signal, the next try will do.
  if (!document.hidden) await send(document.getElementById("bot-move")).catch(() => {});
  if (after === botsAfter) botTimer = setTimeout(moveBot, BOT_PAUSE_MS);
}

/** Only the server knows when the table has waited long enough to offer "Not there?". */
function checkPatience() {
  clearTimeout(patienceTimer);
  if (!document.getElementById("patient")) return;
  patienceTimer = setTimeout(() => (document.hidden ? checkPatience() : refresh()), PATIENCE_CHECK_MS);
}

function followPlay() {
  paceBots();
  checkPatience();
  const due = document.querySelector(".other.due");
  due?.parentElement.scrollTo({ left: due.offsetLeft - (due.parentElement.clientWidth - due.offsetWidth) / 2 });
  const lines = [document.querySelector("#told li:last-child"), document.getElementById("prompt")];
  const news = lines.map((line) => line?.textContent.trim() ?? "").join(" ");
  const announcer = document.getElementById("announcer");
  if (announcer.textContent !== news) announcer.textContent = news;
}

document.addEventListener("submit", play);
document.addEventListener("live:shown", followPlay);
followPlay();
