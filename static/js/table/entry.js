// What each tap does to the hand being entered. No scoring happens here.
import { emptyHand, isEntered, rowOf } from "./hand.js";

export class Entry {
  hand = emptyHand();
  current = null;
  /** The lowest number on the totals grid. */
  from = 0;
  /** "cards" or "totals" while the caller's cards are checked against what they declared. */
  checking = null;
  /** Whether the current row's cards may still be incomplete. */
  dealing = false;

  constructor(mode) {
    this.mode = mode;
  }

  /** The seats that have rows, and the server's facts about the rules. */
  seat(seats, facts) {
    Object.assign(this, { seats, facts });
    if (!seats.length) return;
    // Someone who has gone out or left meanwhile keeps what was entered: it still decides the hand.
    const { hand } = this;
    for (const seat of seats) rowOf(hand, seat);
    for (const [seat, row] of Object.entries(hand.rows)) {
      if (!seats.includes(seat) && !isEntered(row)) delete hand.rows[seat];
    }
    if (!hand.rows[hand.caller]) hand.caller = null;
    if (!seats.includes(this.current)) this.current = null;
  }

  open(hand, current = hand.caller) {
    Object.assign(this, { hand, current, from: 0, checking: null, dealing: false });
    this.seat(this.seats, this.facts);
  }

  get row() {
    return rowOf(this.hand, this.current);
  }

  /** Which keys are showing. */
  get keys() {
    return this.checking ?? this.mode;
  }

  get needsWild() {
    return this.facts.wild && this.hand.wild === null;
  }

  get blanks() {
    return this.seats.filter((seat) => !isEntered(this.hand.rows[seat]));
  }

  select(seat) {
    if (seat !== this.current) Object.assign(this, { current: seat, from: 0, checking: null, dealing: false });
    if (!this.hand.caller && !this.facts.asPoints) this.call(seat);
  }

  call(seat) {
    const { hand } = this;
    // Only a caller has both: the total was what they declared.
    if (hand.caller && hand.caller !== seat && hand.rows[hand.caller].cards.length) hand.rows[hand.caller].total = "";
    Object.assign(hand, { caller: seat, miscount: false });
    rowOf(hand, seat).satOut = false;
    this.select(seat);
  }

  sitOut(seat) {
    const { hand } = this;
    hand.rows[seat] = { total: "", cards: [], satOut: !hand.rows[seat].satOut };
    if (hand.caller === seat) Object.assign(hand, { caller: null, miscount: false });
    if (this.current === seat) this.next();
    if (!hand.caller && !this.facts.asPoints) this.current = null;
  }

  setMode(mode) {
    Object.assign(this, { mode, checking: null, dealing: false, from: 0 });
  }

  check(seat) {
    this.select(seat);
    const declareFirst = this.row.cards.length && this.row.total === "";
    this.checking = declareFirst ? "totals" : "cards";
    this.dealing = !declareFirst;
  }

  /** After a mismatch: back to the declared total, with the cards one tap away. */
  fix(seat) {
    this.select(seat);
    Object.assign(this, { checking: this.mode === "type" ? null : "totals", dealing: true });
  }

  type(text) {
    this.#edit().total = text.trim();
    this.dealing = false;
    if (this.current !== this.hand.caller) this.row.cards = [];
  }

  total(number) {
    this.type(number);
    this.next();
  }

  negate() {
    const { total } = this.row;
    this.type(total.startsWith("-") ? total.slice(1) : `-${total}`);
  }

  turn(from) {
    this.from = Number(from);
  }

  wild(rank) {
    Object.assign(this.hand, { wild: rank, miscount: false });
  }

  askWild() {
    this.hand.wild = null;
  }

  card(rank) {
    const row = this.#edit();
    const { handSize } = this.facts;
    if (row.cards.length >= handSize) row.cards = [];
    if (this.current !== this.hand.caller) row.total = "";
    row.cards.push(rank);
    this.dealing = true;
    if (row.cards.length === handSize) this.next();
  }

  erase() {
    this.#edit().cards.pop();
    this.dealing = true;
  }

  /** On round the table, to whoever has nothing entered. */
  next() {
    const place = this.seats.indexOf(this.current);
    const round = [...this.seats.slice(place + 1), ...this.seats.slice(0, place + 1)];
    const current = round.find((seat) => this.blanks.includes(seat)) ?? this.current;
    Object.assign(this, { current, from: 0, checking: null, dealing: false });
  }

  clear() {
    this.open(emptyHand());
  }

  #edit() {
    if (this.current === this.hand.caller) this.hand.miscount = false;
    this.row.satOut = false;
    return this.row;
  }
}
