// Drives the claims report in Chromium, from files. DUNE_VERIFY is the program that writes it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "claims-report-"));
const run = (...words) =>
  execFileSync(process.env.DUNE_VERIFY, [...words, "--recorded"], { cwd: folder, encoding: "utf8" });
const { claims } = JSON.parse(run("claims", "--html", "site", "--format", "json"));
const statements = claims.flatMap((claim) => claim.statements);
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Opens a page, and fails the test if it complains or asks the network for anything. */
async function open(t, path, options = {}) {
  const page = await browser.newPage(options);
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url().startsWith("file:") || trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(address(path));
  return page;
}
const address = (path) => pathToFileURL(join(folder, path)).href;

test("the recording vouches for every experiment on Dune II", () => {
  const tried = claims.filter(({ game }) => game === "dune2").flatMap((claim) => claim.statements);
  const oracles = new Set(tried.filter(({ cases }) => cases > 0).map(({ oracle }) => oracle));
  assert.deepEqual([...oracles], ["recorded"]);
});

test("the overview lists every statement, and narrows by verdict and by words", async (t) => {
  const page = await open(t, "site/index.html");
  const rows = page.locator(".row:visible");
  assert.equal(await rows.count(), statements.length);
  await page.getByLabel("Verdict").selectOption("refuted");
  assert.equal(await rows.count(), statements.filter(({ verdict }) => verdict === "refuted").length);
  await page.getByLabel("Search").fill("SHELL stood");
  assert.equal(await rows.count(), 1);
  assert.equal(await page.locator("h2:visible").textContent(), "Damage formula");
  await page.getByLabel("Search").fill("no such words");
  assert.equal(await page.locator("#shown").textContent(), `0 of ${statements.length} statements`);
});

test("a refuted statement leads to its evidence, and its case replays", async (t) => {
  const page = await open(t, "site/index.html");
  await page.getByRole("link", { name: "where its target stood" }).click();
  const card = page.locator("article:target");
  const text = await card.innerText();
  for (const part of ["refuted", "recorded OpenDUNE", "lost\t12", "flight::fly", "claims splash/lands-on-target"]) {
    assert.ok(text.includes(part), `${part} in ${text}`);
  }
  assert.equal(await card.getByRole("img").count(), 2);
  const file = await card.getByRole("link", { name: "the case" }).evaluate((link) => link.href);
  assert.match(run("run", fileURLToPath(file)), /200 → 188/);
  await card.getByRole("link", { name: "src/unit.c:1419-1450" }).click();
  const upstream = await page.locator(".citation:target a").getAttribute("href");
  assert.match(upstream, /^https:\/\/github.com\/OpenDUNE\/OpenDUNE\/blob\/\w{40}\/src\/unit.c#L1419-L1450$/);
  assert.equal(await page.locator(".citation pre").count(), 0);
});

test("blasts, credits and sites are drawn", async (t) => {
  const page = await open(t, "site/claims/splash.html");
  assert.equal(await page.locator("#octagon rect title").count(), 29 * 29);
  await page.goto(address("site/claims/refine.html"));
  assert.match(await page.locator("#full-load svg").textContent(), /700/);
  await page.goto(address("site/claims/placement.html"));
  assert.equal(await page.locator("#ring .footprint").count(), 6);
  assert.equal(await page.locator("#ring rect.ring").count(), 14);
});

test("the placement page draws one site with two answers, and says who gave each", async (t) => {
  const page = await open(t, "site/index.html");
  await page.getByRole("link", { name: "Placement, game by game" }).click();
  const [dune, cnc] = await page.locator(".columns").first().locator(".card").allInnerTexts();
  assert.match(dune, /recorded OpenDUNE[^]*turret is refused here/);
  assert.match(cnc, /model, not the game[^]*turret is allowed here/);
  assert.equal(await page.locator('[data-verdict="undecidable"]', { hasText: "source-only" }).count(), 2);
});

test("every page fits a phone, and is light on dark in dark mode", async (t) => {
  const page = await open(t, "site/index.html", { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  const claimPages = readdirSync(join(folder, "site/claims")).map((name) => `claims/${name}`);
  assert.equal(claimPages.length, claims.length);
  for (const path of ["index.html", "placement.html", ...claimPages]) {
    await page.goto(address(`site/${path}`));
    const { width, ink, paper } = await page.evaluate(() => {
      document.querySelectorAll("details").forEach((details) => (details.open = true));
      const { color, backgroundColor } = getComputedStyle(document.body);
      const [ink, paper] = [color, backgroundColor].map((rgb) => Number(rgb.match(/\d+/)[0]));
      return { width: document.documentElement.scrollWidth, ink, paper };
    });
    assert.ok(width <= 360 && ink > 200 && paper < 50, `${path}: ${width} wide, ${ink} on ${paper}`);
  }
});

test("a claim's text stays text", async (t) => {
  run("claims", fileURLToPath(new URL("hostile.toml", import.meta.url)), "--html", "hostile");
  for (const path of ["hostile/index.html", "hostile/claims/hostile.html"]) {
    const page = await open(t, path);
    assert.ok((await page.innerText("main")).includes('"><script>alert(1)</script> & <b>bold</b>'));
    assert.equal(await page.locator('b, img, script:not([src]), [href^="javascript"]').count(), 0);
  }
});
