// Narrows the overview to the statements that match the search and the verdict.
"use strict";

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

const search = element("search", HTMLInputElement);
const verdict = element("verdict", HTMLSelectElement);
/** @type {NodeListOf<HTMLElement>} */
const rows = document.querySelectorAll(".row");
/** @type {NodeListOf<HTMLElement>} */
const groups = document.querySelectorAll(".group");

/** @returns {void} */
function narrow() {
  const wanted = search.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const words = (row.dataset.words ?? "").toLowerCase();
    const fits = verdict.value === "" || verdict.value === row.dataset.verdict;
    row.hidden = !(fits && wanted.every((word) => words.includes(word)));
  }
  for (const group of groups) group.hidden = !group.querySelector(".row:not([hidden])");
  const shown = [...rows].filter((row) => !row.hidden).length;
  element("shown", HTMLOutputElement).value = `${shown} of ${rows.length} statements`;
}

search.addEventListener("input", narrow);
verdict.addEventListener("change", narrow);
// The browser restores both fields on going back, after this script has run.
window.addEventListener("pageshow", narrow);
element("filters", HTMLElement).hidden = false;
