// The page that corrects a past hand or adds a missed one: the same pad, sent as a plain form.
import { handIn, isUntouched } from "./hand-state.js";
import { Pad } from "./pad.js";
import { copyProblems } from "./player-rows.js";

const form = document.getElementById("hand");
const stored = handIn(form);
const asServed = document.body.cloneNode(true);

const pad = new Pad({
  save(hand) {
    document.querySelector("input[name=miscount]")?.remove();
    const miscount = { type: "hidden", name: "miscount", value: "1" };
    if (hand.miscount) form.append(Object.assign(document.createElement("input"), miscount));
    form.submit();
  },
});
pad.open(stored, stored.caller ?? (isUntouched(stored) ? null : pad.entry.seats[0]));
copyProblems(asServed);
pad.preview();
