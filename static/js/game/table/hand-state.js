// A hand as it is being entered: { caller, wild, miscount, rows: { seat: { total, cards, satOut } } }.
// Seats are their numbers as text. `wild` is null until it has been asked for, and "" for none.

export const emptyHand = () => ({ caller: null, wild: null, miscount: false, rows: {} });

export const rowOf = (hand, seat) => (hand.rows[seat] ??= { total: "", cards: [], satOut: false });

export const hasScore = (row) => Boolean(row && (row.total !== "" || row.cards.length));

export const isEntered = (row) => hasScore(row) || Boolean(row?.satOut);

export const isUntouched = (hand) => !hand.caller && !Object.values(hand.rows).some(isEntered);

/** The fields that the plain form would have sent. */
export function fieldsOf(hand) {
  const fields = new URLSearchParams({ caller: hand.caller ?? "", wild: hand.wild ?? "" });
  if (hand.miscount) fields.set("miscount", "1");
  for (const [seat, row] of Object.entries(hand.rows)) {
    fields.append("seats", seat);
    fields.set(`total_${seat}`, row.total);
    fields.set(`cards_${seat}`, row.cards.join(" "));
    if (row.satOut) fields.set(`sat_out_${seat}`, "1");
  }
  return fields;
}

/** The hand that the server has put in the plain form. */
export function handIn(form) {
  const fields = new FormData(form);
  const hand = { ...emptyHand(), caller: fields.get("caller"), miscount: fields.has("miscount") };
  for (const seat of fields.getAll("seats")) {
    hand.rows[seat] = {
      total: fields.get(`total_${seat}`),
      cards: (fields.get(`cards_${seat}`) ?? "").split(/[\s,]+/).filter(Boolean),
      satOut: fields.has(`sat_out_${seat}`),
    };
  }
  const anyCards = Object.values(hand.rows).some((row) => row.cards.length);
  hand.wild = fields.get("wild") || (anyCards ? "" : null);
  return hand;
}
