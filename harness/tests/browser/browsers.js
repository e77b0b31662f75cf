// Runs a test in Chromium and in Firefox, at a desktop's width and a phone's. Playwright can't drive a stock Firefox.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const folder = mkdtempSync(join(tmpdir(), "pages-"));
export const address = (path) => pathToFileURL(join(folder, path)).href;
/** DUNE_VERIFY is the program that writes the pages. */
export const run = (...words) =>
  spawnSync(process.env.DUNE_VERIFY, [...words, "--recorded"], { cwd: folder, encoding: "utf8", maxBuffer: 1e8 }).stdout;

const onPath = (names) => execSync(names.map((it) => `command -v ${it}`).join(" || "), { encoding: "utf8" }).trim();
const LAUNCHES = {
  Chromium: { executablePath: onPath(["chromium"]), args: process.getuid() === 0 ? ["--no-sandbox"] : [] },
  Firefox: { browser: "firefox", executablePath: onPath(["firefox-esr", "firefox"]) },
};
const browsers = {};
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  rmSync(folder, { recursive: true });
});

/** The test fails too if the page throws an error, or is wider than the window. */
export function everywhere(title, path, check, names = Object.keys(LAUNCHES)) {
  for (const name of names) {
    for (const [width, height] of [[1280, 720], [390, 740]]) {
      test(`${title} (${name}, ${width} px)`, async (t) => {
        browsers[name] ??= await puppeteer.launch({ ...LAUNCHES[name], timeout: 120_000 });
        const [page, errors] = [await browsers[name].newPage(), []];
        t.after(() => page.close());
        page.setDefaultTimeout(60_000);
        page.on("pageerror", (error) => errors.push(error.message));
        await page.setViewport({ width, height });
        await page.goto(address(path));
        await check(page);
        assert.deepEqual(errors, []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is too wide");
      });
    }
  }
}

export const text = (page, selector) => page.$eval(selector, (it) => it.innerText);
/** The texts of the elements that are not hidden. */
export const texts = (page, selector) => page.$$eval(selector, (all) => all.filter((it) => it.checkVisibility()).map((it) => it.textContent));
export const isOnScreen = (page, selector) =>
  page.$$eval(selector, (all) => {
    const it = all.find((it) => it.checkVisibility());
    const { left, top, width } = it.getBoundingClientRect();
    return it.contains(document.elementFromPoint(left + width / 2, top + 8));
  });
/** Replaces what a field holds, by keyboard. */
export async function fill(page, selector, typed) {
  await page.$eval(selector, (it) => (it.focus(), it.select()));
  await page.keyboard.press("Backspace");
  await page.keyboard.type(typed);
}
