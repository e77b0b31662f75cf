// Carries the overview's filter, which is in the address, along each link to another page of the site.
"use strict";

/** @returns {void} */
function passFilterOn() {
  for (const link of document.links) {
    const written = link.getAttribute("href") ?? "";
    const [, page, , target = ""] = written.match(/^([\w./-]+\.html)(\?[^#]*)?(#.*)?$/) ?? [];
    if (!page) continue;
    const isOverview = page.endsWith("index.html") && location.search !== "";
    link.href = page + location.search + (isOverview ? "#statements" : target);
  }
}

passFilterOn();
document.addEventListener("input", passFilterOn);
window.addEventListener("popstate", passFilterOn);
