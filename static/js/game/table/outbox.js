// Entries that wait on this phone until the server has said that it has them.
//
// Format 1, under `scorekeeper:waiting:<game>`:
//   { format: 1, entries: [{ key, type: "hand", number, bookmark, hand } | { key, type: "peek", seat }] }
// The server's `bookmark` says what `number` was counted from, in case hands are undone meanwhile.
// Phones keep this across upgrades, so a new format must go on reading this one.
import { fetchPage, newKey } from "../../common/live-updates.js";
import { fieldsOf } from "./hand-state.js";
import { keep, load, survivesReload } from "./storage.js";

const FORMAT = 1;
const RETRY_MS = 3000;

export class Outbox {
  /** Why the first entry is stuck: { kind: "signal" | "server" | "refused" | "clash", page, key }. */
  stuck = null;
  #sending = false;
  #retry;

  /** `saved` gets the table's page after each save; `changed` is told of everything else too. */
  constructor(game, { saved, changed }) {
    Object.assign(this, { game, name: `waiting:${game}`, saved, changed });
  }

  /** Read afresh each time, since another tab may share them. */
  get entries() {
    return load(this.name)?.entries ?? [];
  }

  get safe() {
    return survivesReload(this.name);
  }

  add(entry) {
    this.#keep([...this.entries, { ...entry, key: newKey() }]);
    if (this.stuck?.kind === "refused" || this.stuck?.kind === "clash") this.changed();
    else this.send();
  }

  /** Replace a refused hand with its corrected version. */
  mend(key, hand) {
    this.#keep(this.entries.map((entry) => (entry.key === key ? { ...entry, hand, key: newKey() } : entry)));
    this.stuck = null;
    this.send();
  }

  drop(key) {
    this.#keep(this.entries.filter((entry) => entry.key !== key));
    this.stuck = null;
    this.send();
  }

  /** Number the waiting hands from `number` on. */
  renumber({ number, bookmark }) {
    this.#keep(this.entries.map((entry) => (entry.type === "hand" ? { ...entry, number: number++, bookmark } : entry)));
    this.stuck = null;
    this.send();
  }

  /** Send in order, stopping at the first entry that does not go through. */
  async send() {
    if (this.#sending) return this.changed();
    this.#sending = true;
    clearTimeout(this.#retry);
    let entry;
    while ((entry = this.entries[0])) {
      const { kind, page } = await this.#post(entry);
      // It may have been settled, here or in another tab, while the answer was on its way.
      const settled = JSON.stringify(this.entries[0]) !== JSON.stringify(entry);
      const { key } = entry;
      this.stuck = kind === "saved" || settled ? null : { kind, page, key };
      if (this.stuck) break;
      if (kind !== "saved") continue;
      this.#keep(this.entries.filter((other) => other.key !== key));
      this.saved(page);
    }
    this.#sending = false;
    if (!entry) this.stuck = null;
    if (["signal", "server"].includes(this.stuck?.kind)) this.#retry = setTimeout(() => this.send(), RETRY_MS);
    this.changed();
  }

  async #post(entry) {
    const form = document.getElementById(entry.type);
    const body = entry.type === "hand" ? fieldsOf(entry.hand) : new URLSearchParams({ player: entry.seat });
    for (const field of ["key", "number", "bookmark"]) if (entry[field]) body.set(field, entry[field]);
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    try {
      const { status, redirected, page } = await fetchPage(form.action, { method: "POST", body });
      const ours = page.body.dataset.game === this.game;
      // A Wi-Fi login page also answers 200, so only our own table page counts as saved.
      if (status === 200) return { kind: redirected && ours ? "saved" : "signal", page };
      if (page.getElementById("clash")) return { kind: "clash", page };
      return { kind: ours || status === 409 || status === 422 ? "refused" : "server", page };
    } catch {
      return { kind: "signal" };
    }
  }

  #keep(entries) {
    keep(this.name, entries.length ? { format: FORMAT, entries } : null);
  }
}
