// Drives the page of a mission in Chromium. DUNE_VERIFY is the program that writes it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "mission-page-"));
const play = (...words) =>
  JSON.parse(execFileSync(process.env.DUNE_VERIFY, ["play", ...words, "--recorded", "--format", "json"], { cwd: folder }));
const { ticks } = play("three-houses", "--html", "long.html");
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens a page, and fails the test if it complains or asks for any other file. */
async function open(t, name, options = {}) {
  const [page, address, trouble] = [await browser.newPage(options), pathToFileURL(join(folder, name)).href, []];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url() === address || trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(address);
  return page;
}
const picture = (page, id) => page.locator(id).evaluate((canvas) => canvas.toDataURL());

test("a long mission is one small file", () => {
  assert.ok(ticks > 50_000 && statSync(join(folder, "long.html")).size < 10e6);
});

test("the slider moves the map and the plots, forward and back", async (t) => {
  const page = await open(t, "long.html");
  const look = () => Promise.all(["#map", "#credits", "#forces"].map((id) => picture(page, id)));
  const start = await look();
  await page.getByLabel("Time", { exact: true }).fill("36000");
  assert.equal(await page.locator("#clock").textContent(), "10:00, tick 36000");
  (await look()).forEach((later, n) => assert.notEqual(later, start[n]));
  await page.getByLabel("Time", { exact: true }).fill("0");
  assert.deepEqual(await look(), start);
  assert.match(await page.getByLabel("Legend").textContent(), /harkonnen.*spice/);
});

test("it plays and pauses", async (t) => {
  const page = await open(t, "long.html");
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => document.getElementById("time").valueAsNumber > 100);
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await page.locator("#clock").textContent();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.equal(await page.locator("#clock").textContent(), paused);
});

test("a click on a unit gives its details, on a phone too", async (t) => {
  const page = await open(t, "long.html", { viewport: { width: 380, height: 700 } });
  const position = await page.evaluate(() => {
    const { stills, span, units } = JSON.parse(document.getElementById("film").text);
    const [, , , x, y] = stills[0].units.find((unit) => units[unit[1]] === "mcv");
    const scale = document.getElementById("map").clientWidth / (span[1] - span[0]);
    return { x: (x / 16 - span[0]) * scale, y: (y / 16 - span[0]) * scale };
  });
  await page.locator("#map").click({ position });
  assert.match(await page.locator("#details").textContent(), /^Unit \d+: harkonnen mcv at .* 150 hit points/);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 380));
});

test("a scenario's name stays text", async (t) => {
  const name = "<img src=x onerror=console.log(1)>.ini";
  copyFileSync(new URL("../../../rust-engine/missions/quota.ini", import.meta.url), join(folder, name));
  play(name, "--ticks", "50", "--html", "named.html");
  assert.equal(await (await open(t, "named.html")).locator("h1").textContent(), name);
});
