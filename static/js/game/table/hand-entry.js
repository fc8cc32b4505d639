// What each tap does to the hand being entered. No scoring happens here.
import { emptyHand, hasScore, isEntered, rowOf } from "./hand-state.js";

export class Entry {
  hand = emptyHand();
  current = null;
  /** The lowest number on the totals grid. */
  from = 0;
  /** "cards" or "totals" while the caller's cards are checked against what they declared. */
  checking = null;
  /** Whether the current row's cards may still be incomplete. */
  dealing = false;
  /** Whether a total is what the caller declared, to be held against their cards. */
  declaring = false;
  /** Whether the last card has just been tapped, with nobody left to move on to. */
  dealtOut = false;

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
    this.hand = hand;
    this.#moveTo(current);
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

  /** A tap on a player. Until something is entered, it says who called. */
  pick(seat) {
    const blank = this.seats.every((other) => !hasScore(this.hand.rows[other]));
    if (blank && !this.facts.asPoints && !this.hand.rows[seat].satOut) this.call(seat);
    else this.select(seat);
  }

  select(seat) {
    if (seat !== this.current) this.#moveTo(seat);
    this.dealtOut = false;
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
    this.mode = mode;
    this.#moveTo(this.current);
  }

  check(seat) {
    this.select(seat);
    const declareFirst = this.row.cards.length && this.row.total === "";
    Object.assign(this, { checking: declareFirst ? "totals" : "cards", dealing: !declareFirst, declaring: true });
  }

  /** After a mismatch: back to the declared total, with the cards one tap away. */
  fix(seat) {
    this.select(seat);
    Object.assign(this, { checking: this.mode === "type" ? null : "totals", dealing: true, declaring: true });
  }

  type(text) {
    this.#edit().total = text.trim();
    this.dealing = false;
    if (!this.declaring) this.row.cards = [];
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
    // One card too many. Tapping their row starts it again.
    if (this.dealtOut) return;
    const row = this.#edit();
    const { handSize } = this.facts;
    if (row.cards.length >= handSize) row.cards = [];
    if (this.current !== this.hand.caller) row.total = "";
    row.cards.push(rank);
    this.dealing = true;
    if (row.cards.length < handSize) return;
    const seat = this.current;
    this.next();
    this.dealtOut = this.current === seat;
  }

  erase() {
    this.#edit().cards.pop();
    Object.assign(this, { dealing: true, dealtOut: false });
  }

  /** On round the table, to whoever has nothing entered. */
  next() {
    const place = this.seats.indexOf(this.current);
    const round = [...this.seats.slice(place + 1), ...this.seats.slice(0, place + 1)];
    const { current, dealtOut } = this;
    this.#moveTo(round.find((seat) => this.blanks.includes(seat)) ?? current);
    this.dealtOut = dealtOut && this.current === current;
  }

  clear() {
    this.open(emptyHand());
  }

  #moveTo(current) {
    Object.assign(this, { current, from: 0, checking: null, dealing: false, declaring: false, dealtOut: false });
  }

  #edit() {
    if (this.current === this.hand.caller) this.hand.miscount = false;
    this.row.satOut = false;
    return this.row;
  }
}
