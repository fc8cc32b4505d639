// Saying what is waiting on this phone, and why.
import { button, element } from "./dom.js";

const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

export function drawWaiting({ entries, stuck, safe }, { slow, fixing }) {
  const panel = document.getElementById("waiting");
  const parts = entries.length && (stuck || slow) ? [notice(entries, stuck, safe, fixing)] : [];
  if (parts.length && stuck?.kind === "clash") parts.push(document.importNode(stuck.page.getElementById("clash"), true));
  const drawn = parts.map((part) => part.outerHTML).join("");
  if (panel.dataset.drawn === drawn) return;
  panel.dataset.drawn = drawn;
  panel.replaceChildren(...parts);
}

function notice(entries, stuck, safe, fixing) {
  const hands = entries.filter((entry) => entry.type === "hand").length;
  const peeks = entries.length - hands;
  const what = [hands && count(hands, "hand"), peeks && count(peeks, "peek")].filter(Boolean).join(" and ");
  const made = element("div", "notice", element("b", "", `${what} waiting on this phone`));
  const reason = stuck?.page?.querySelector("#refusal, .error")?.textContent.trim() ?? "";
  if (hands && stuck?.kind === "signal") {
    made.append(element("p", "at-rest", "Keep scoring. The totals catch up when the signal is back."));
  }
  if (!safe) made.append(element("p", "", "This browser will not store it: keep this page open."));
  if (stuck?.kind === "server") {
    made.append(element("p", "", `Not saved yet. ${reason || "The server is not answering."} This phone keeps trying.`));
  }
  if (stuck?.kind === "refused" && !fixing) {
    const fix = entries[0].type === "hand" ? [button("button", "Fix it", { settle: "fix" })] : [];
    const choices = element("div", "choices", ...fix, button("button", "Throw it away", { settle: "drop" }));
    made.append(element("p", "", `Not saved. ${reason}`), choices);
  }
  return made;
}
