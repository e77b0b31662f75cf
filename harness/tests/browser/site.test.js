// Drives the evidence site as a reader would, from files.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { address, everywhere, fill, folder, isOnScreen, run, text, texts } from "./browsers.js";
import { copyReport } from "./ledger.js";

const claims = copyReport(folder);
const listed = (page) => texts(page, ".row a");
const follow = (page, selector) => Promise.all([page.waitForNavigation(), page.$eval(selector, (it) => it.click())]);

everywhere("the search is on the first screen, and shows its first result", "site/index.html", async (page) => {
  assert.ok(await isOnScreen(page, "#search"));
  await fill(page, "#search", "tank damage");
  assert.ok((await isOnScreen(page, ".row")) && (await isOnScreen(page, "#search")));
  const shown = await page.$$eval(".row:not([hidden])", (all) => all.map((it) => ({ ...it.dataset })));
  assert.ok(shown.some(({ verdict }) => verdict === "refuted"));
  for (const { corrects } of shown.filter((it) => it.corrects)) assert.ok(shown.some(({ name }) => name === corrects), corrects);
  for (const [typed, game] of [["C&C", "cnc"], ["dune 2", "dune2"]]) {
    await fill(page, "#search", typed);
    assert.equal((await listed(page)).length, claims.filter((it) => it.game === game).flatMap((it) => it.statements).length);
  }
});

everywhere("counts follow the filter, which survives the totals and a visit to a claim", "site/index.html", async (page) => {
  await fill(page, "#search", "silo");
  const wanted = await listed(page);
  const totals = (await texts(page, ".total .count")).reduce((sum, count) => sum + Number(count), 0);
  assert.deepEqual([totals, await page.$eval("#verdict option", (it) => it.text)], [wanted.length, `all (${wanted.length})`]);
  await page.click(".totals tbody tr:not([hidden]) a");
  assert.deepEqual(await listed(page), wanted);
  await follow(page, ".row:not([hidden]) a");
  await follow(page, "nav a");
  assert.deepEqual(await listed(page), wanted);
  assert.ok(await isOnScreen(page, ".row"));
});

everywhere("no table breaks a word, no backtick shows, and every page says what ran", "site/index.html", async (page) => {
  const withTables = readdirSync(join(folder, "site/claims")).filter((it) => readFileSync(join(folder, "site/claims", it), "utf8").includes("<table"));
  for (const path of ["index.html", ...withTables.map((it) => `claims/${it}`)]) {
    await page.goto(address(`site/${path}`));
    const broken = await page.$$eval("td, th", (cells) =>
      cells.flatMap((cell) => {
        const [walker, range, words] = [document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), new Range(), []];
        while (walker.nextNode()) {
          for (const { 0: word, index } of walker.currentNode.data.matchAll(/\w+/g)) {
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + word.length);
            if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) words.push(word);
          }
        }
        return words;
      }));
    assert.deepEqual(broken, [], path);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), path);
    assert.doesNotMatch(await text(page, "main"), /`/, path);
    assert.match(await text(page, "#about"), /dune-verify, a program[^]*original Dune II was never run[^]*A tick is 1\/60/);
  }
});

everywhere("a claim names its source, its large plot has a key, and its replay has its numbers", "site/claims/splash.html", async (page) => {
  assert.match(await text(page, ".about"), /Where the claim comes from: \S/);
  assert.ok((await page.$$("#octagon rect.key")).length > 1);
  assert.match(run("run", "site/cases/splash.lands-on-target.toml"), /was false:[^]*\n  lost = 12/);
});
