// Narrows the overview by words, game and verdict, and keeps the choice in the page's address.
"use strict";

const MOST_CLOSEST = 8;
/** A row is among the closest if it scores this share of the best. */
const CLOSE_ENOUGH = 0.7;
const FAILED = ["refuted", "mode-dependent"];
const FILLER = new Set(
  `a an and any are as at be by can do does for from get has have how i if in is it its many much my no not of on or
   such than that the their there they this to true was what when where which who why will with`.split(/\s+/),
);

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Without case, accents, punctuation or a possessive's ending.
 * @param {string} text
 * @returns {string[]}
 */
function wordsOf(text) {
  const bare = text.toLowerCase().replace(/[‘’ʼ`´]/g, "'").normalize("NFKD").replace(/\p{M}|'s\b|'/gu, "");
  return bare.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * What a word's singular and plural both start with.
 * @param {string} word
 * @returns {string}
 */
function stem(word) {
  return word.length < 4 ? word : word.replace(/(?<=[^aeiou])(ies|y)$|(?<=x|ch|sh|ss)es$|(?<!s)s$/, "");
}

const bar = element("filters", HTMLElement);
const controls = {
  q: element("search", HTMLInputElement),
  game: element("game", HTMLSelectElement),
  verdict: element("verdict", HTMLSelectElement),
};
/** @type {NodeListOf<HTMLElement>} */
const items = document.querySelectorAll(".row");
const rows = [...items].map((item) => ({ item, words: wordsOf(item.dataset.words ?? "") }));
/** @typedef {(typeof rows)[number]} Row */
/** @type {NodeListOf<HTMLElement>} */
const groups = document.querySelectorAll(".group");

/**
 * A game that the search names is taken as that game, and not as words.
 * @returns {{ game: string, terms: string[] }}
 */
function readSearch() {
  let [typed, game] = [` ${wordsOf(controls.q.value).join(" ")} `, ""];
  for (const option of controls.game.options) {
    for (const written of [option.text, ...(option.dataset.names?.split(",") ?? [])].filter(Boolean)) {
      const name = ` ${wordsOf(written).join(" ")} `;
      if (option.value && !game && typed.includes(name)) [typed, game] = [typed.replace(name, " "), option.value];
    }
  }
  const words = wordsOf(typed);
  const telling = words.filter((word) => !FILLER.has(word));
  return { game, terms: [...new Set((telling.length > 0 ? telling : words).map(stem))] };
}

/**
 * The rows that have every term, or else those that have the rarest of them.
 * @param {Row[]} among
 * @param {string[]} terms
 * @returns {{ found: Row[], isExact: boolean }}
 */
function search(among, terms) {
  /** @type {(row: Row, term: string) => boolean} */
  const has = (row, term) => row.words.some((word) => (/^\d/.test(term) ? word === term : word.startsWith(term)));
  const exact = among.filter((row) => terms.every((term) => has(row, term)));
  if (exact.length > 0) return { found: exact, isExact: true };
  const weights = terms.map((term) => Math.log(1 + rows.length / (1 + rows.filter((row) => has(row, term)).length)));
  const scored = among.map((row) => ({
    row,
    score: terms.reduce((sum, term, n) => sum + (has(row, term) ? weights[n] : 0), 0),
  }));
  scored.sort((one, other) => other.score - one.score);
  const close = scored.filter(({ score }) => score > 0 && score >= CLOSE_ENOUGH * scored[0].score);
  return { found: close.slice(0, MOST_CLOSEST).map(({ row }) => row), isExact: close.length === 0 };
}

/**
 * The rows that the words and the game leave, whatever their verdict.
 * @returns {{ found: Row[], isExact: boolean }}
 */
function match() {
  const { game: named, terms } = readSearch();
  /** @type {(game: string) => Row[]} */
  const among = (game) => rows.filter(({ item }) => !game || item.dataset.game === game);
  // A sentence that is pasted in may name another game than its own.
  const [typed, game] = [wordsOf(controls.q.value), controls.game.value];
  const quoted = among(game).filter(({ words }) => typed.length > 4 && words.join(" ").includes(typed.join(" ")));
  const { found, isExact } = quoted.length > 0 ? { found: quoted, isExact: true } : search(among(game || named), terms);
  // A correction is never shown without the statement that it corrects, which stands before it.
  const all = new Set(found);
  for (const row of [...rows].reverse().filter(({ item }) => item.dataset.corrects)) {
    const corrected = rows.find(({ item }) => item.dataset.name === row.item.dataset.corrects);
    if (corrected && all.has(row)) all.add(corrected);
  }
  return { found: [...all], isExact };
}

/** @type {(among: Row[], verdict: string) => Row[]} */
const withVerdict = (among, verdict) =>
  among.filter(({ item }) => !verdict || (verdict === "failed" ? FAILED : [verdict]).includes(item.dataset.verdict ?? ""));

/**
 * @param {Row[]} shown
 * @returns {void}
 */
function recountTotals(shown) {
  for (const line of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".totals tbody tr"))) {
    const own = shown.filter(({ item }) => item.dataset.game === line.dataset.game && item.closest(`#${line.dataset.group}`));
    line.hidden = own.length === 0;
    for (const total of /** @type {NodeListOf<HTMLElement>} */ (line.querySelectorAll(".total"))) {
      const count = withVerdict(own, total.dataset.verdict ?? "").length;
      total.hidden = count === 0;
      total.querySelector(".count")?.replaceChildren(String(count));
    }
  }
}

/** @returns {void} */
function narrow() {
  const { found, isExact } = match();
  const shown = withVerdict(found, controls.verdict.value);
  for (const row of rows) row.item.hidden = !shown.includes(row);
  for (const group of groups) group.hidden = !group.querySelector(".row:not([hidden])");
  for (const option of controls.verdict.options) option.text = `${option.value || "all"} (${withVerdict(found, option.value).length})`;
  recountTotals(shown);
  const note = isExact ? "" : ": the closest, as none has every word";
  element("shown", HTMLOutputElement).value = `${shown.length} of ${rows.length} statements${note}`;
}

/** @returns {void} */
function readAddress() {
  const query = new URLSearchParams(location.search);
  for (const [name, control] of Object.entries(controls)) {
    control.value = query.get(name) ?? "";
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = "";
  }
  narrow();
}

/**
 * Whoever opens the address lands on the list.
 * @returns {void}
 */
function writeAddress() {
  const chosen = Object.entries(controls).filter(([, control]) => control.value !== "");
  const address = new URL(location.href);
  address.search = new URLSearchParams(chosen.map(([name, control]) => [name, control.value])).toString();
  address.hash = chosen.length > 0 ? "statements" : "";
  history.replaceState(null, "", address);
  narrow();
  if (chosen.length > 0) element("statements", HTMLElement).scrollIntoView();
}

for (const control of Object.values(controls)) control.addEventListener("input", writeAddress);
window.addEventListener("popstate", readAddress);
bar.hidden = false;
readAddress();
// The bar wraps, so the room to leave for it above a target is measured.
const leaveRoom = () => document.documentElement.style.setProperty("--bar", `${bar.offsetHeight}px`);
new ResizeObserver(leaveRoom).observe(bar);
leaveRoom();
if (location.hash === "#statements") element("statements", HTMLElement).scrollIntoView();
// A browser does not scroll to a link that is in the window, even if the bar covers it.
element("list", HTMLElement).addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches(":focus-visible")) return;
  if (target.getBoundingClientRect().top < bar.getBoundingClientRect().bottom) target.scrollIntoView();
});
