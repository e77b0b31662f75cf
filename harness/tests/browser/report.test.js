// Drives the claims report in Chromium, from files. DUNE_VERIFY is the program that writes it.
import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { copyReport } from "./ledger.js";

const folder = mkdtempSync(join(tmpdir(), "claims-report-"));
const run = (...words) =>
  execFileSync(process.env.DUNE_VERIFY, [...words, "--recorded"], { cwd: folder, encoding: "utf8" });
const claims = copyReport(folder);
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
  page.setDefaultTimeout(60_000);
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
  assert.equal(await page.locator("#list h2:visible").textContent(), "Damage formula");
  await page.getByLabel("Search").fill("no such words");
  assert.equal(await page.locator("#shown").textContent(), `0 of ${statements.length} statements`);
});

test("a refuted statement leads to its evidence, and its case replays", async (t) => {
  const page = await open(t, "site/index.html");
  await page.locator("#list").getByRole("link", { name: "where its target stood" }).click();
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

/** Writes files under the scratch folder, and returns the first one's full path. */
function write(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, Object.keys(files)[0]);
}
const attempt = (...words) => spawnSync(process.env.DUNE_VERIFY, [...words, "--recorded"], { cwd: folder, encoding: "utf8" });
const listed = (page) => page.locator(".row:visible a").allTextContents();
const hasFailed = ({ verdict }) => ["refuted", "mode-dependent"].includes(verdict);
/** Whether an element's top is in the window, and clear of the sticky bar. */
const isInView = (element) => {
  const { top } = element.getBoundingClientRect();
  return top >= document.getElementById("filters").getBoundingClientRect().bottom - 1 && top < innerHeight - 10;
};
const LEFT_TO_SCRIPTS = `format = 2
[[statements]]
text = "A turret damages a tank beside it."
cases = 8
world.structures = [{ kind = "turret", at = [10, 30] }]
world.units = [{ kind = "tank", house = "ordos", at = [11, 30] }]
actions = [{ do = "advance", ticks = 600 }]
expect = "after.units[0].hitpoints < 200"
verdict = "depends-on-scripts"
`;
const WRONG_TWICE = `format = 1
[[statements]]
id = "first"
text = "A tank costs 1."
actions = [{ do = "read-tables" }]
expect = "table.tank.cost == 1"
verdict = "refuted"
[[statements]]
id = "second"
text = "A tank costs 2."
corrects = "first"
expect = "table.tank.cost == 2"
verdict = "refuted"
`;

test("the first screen leads with what is false, and explains itself", async (t) => {
  const page = await open(t, "site/index.html", { viewport: { width: 1280, height: 720 } });
  const { y, height } = await page.locator("#introduction").boundingBox();
  assert.ok(y + height <= 720, `it ends at ${y + height}`);
  const text = await page.innerText("#introduction");
  assert.ok(text.startsWith(`Found false: ${statements.filter(hasFailed).length} of`), text);
  for (const part of ["re-creation", "original", "enhanced", "mode-dependent", "depends-on-scripts", "undecidable", "GPL-2.0", "GPL-3.0"]) {
    assert.ok(text.includes(part), part);
  }
  await page.getByRole("link", { name: "All that failed" }).click();
  await page.waitForURL(/verdict=failed/);
  assert.equal((await listed(page)).length, statements.filter(hasFailed).length);
  assert.ok(await page.locator(".row:visible").first().evaluate(isInView));
});

test("what scripts would decide has a badge of its own, and is not listed as failed", async (t) => {
  run("claims", write({ "turret.toml": LEFT_TO_SCRIPTS }), "--html", "turret");
  const page = await open(t, "turret/index.html");
  await page.getByLabel("Verdict").selectOption("depends-on-scripts");
  const badge = await page.locator(".row:visible .badge").boundingBox();
  const text = await page.locator(".row:visible a").boundingBox();
  assert.ok(badge.x + badge.width < text.x, "the badge runs into the text");
  const look = (element) => `${getComputedStyle(element).background} ${getComputedStyle(element).border}`;
  const looks = await Promise.all((await page.locator("#key .badge").all()).map((it) => it.evaluate(look)));
  assert.equal(new Set(looks).size, 5);
  await page.getByLabel("Verdict").selectOption("failed");
  assert.deepEqual(await listed(page), []);
});

test("a filter survives a reload, a shared address and going back", async (t) => {
  const page = await open(t, "site/index.html");
  await page.getByLabel("Verdict").selectOption("holds");
  await page.getByLabel("Game").selectOption("Dune II");
  await page.getByLabel("Search").fill("silo & storage");
  const wanted = await listed(page);
  assert.ok(wanted.length > 0 && wanted.length < 20);
  await page.reload();
  assert.deepEqual(await listed(page), wanted);
  const other = await open(t, "site/placement.html");
  await other.goto(page.url());
  assert.deepEqual(await listed(other), wanted);
  assert.equal(await other.getByLabel("Search").inputValue(), "silo & storage");
  await page.locator(".row:visible a").first().click();
  await page.goBack();
  assert.deepEqual(await listed(page), wanted);
  await page.goto(`${address("site/index.html")}?game=chess&verdict=%3Cb%3E`);
  assert.equal((await listed(page)).length, statements.length);
});

test("one game's failures include the mode-dependent, and no other game's", async (t) => {
  const page = await open(t, "site/index.html");
  const failed = claims.filter(({ game }) => game === "dune2").flatMap((claim) => claim.statements.filter(hasFailed));
  assert.ok(failed.some(({ verdict }) => verdict === "mode-dependent"));
  await page.getByLabel("Verdict").selectOption("failed");
  await page.getByLabel("Search").fill("Dune II");
  const searched = await listed(page);
  await page.getByLabel("Search").fill("");
  await page.getByLabel("Game").selectOption("Dune II");
  assert.deepEqual(searched.toSorted(), failed.map(({ text }) => text).toSorted());
  assert.deepEqual(await listed(page), searched);
});

test("a sentence, a plural and a curly apostrophe find the best matches", async (t) => {
  const page = await open(t, "site/index.html");
  for (const [typed, wanted] of [
    ["Does the computer ever rebuild its silos?", "never a rocket turret, a silo or an outpost"],
    ["refineries", "A refinery pays the player 7 credits a unit."],
    ["ornithopters", "the ornithopter's as well"],
    ["computer’s placement", "The computer's placement skips"],
    ["Unlike Dune II’s, a person’s construction yard", "needs a neighbour like any other"],
  ]) {
    await page.getByLabel("Search").fill(typed);
    const found = await listed(page);
    assert.ok(found.length < 30 && found.some((text) => text.includes(wanted)), `${typed}: ${found}`);
  }
});

test("a correction links to what it corrects, and one that fails is not said to hold", async (t) => {
  const page = await open(t, "site/claims/cnc-placement.html");
  assert.match(await page.innerText("#clear-is-enough"), /What holds instead: A flag/);
  await page.locator("#flags-block").getByRole("link", { name: "Adjacency aside" }).click();
  assert.equal(await page.locator(":target").getAttribute("id"), "clear-is-enough");
  run("claims", write({ "twice.toml": WRONG_TWICE }), "--html", "twice");
  await page.goto(address("twice/claims/twice.html"));
  assert.match(await page.innerText("#first"), /A correction was tried, and is itself .*refuted/);
  for (const path of ["twice/claims/twice.html", "twice/index.html"]) {
    await page.goto(address(path));
    assert.doesNotMatch(await page.innerText("main"), /instead|Corrected/i);
  }
});

test("every page of a mod's report says so", async (t) => {
  const profile = write({ "mods/STRONG.INI": "[combat]\nTank=4,99,80,25\n" });
  attempt("claims", "unit-table", "placement/same-site", "cnc-placement/same-site", "--profile", profile, "--html", "mod");
  const page = await open(t, "site/index.html");
  assert.equal(await page.locator(".notice").count(), 0);
  const pages = readdirSync(join(folder, "mod"), { recursive: true }).filter((name) => name.endsWith(".html"));
  assert.equal(pages.length, 5);
  for (const name of pages) {
    await page.goto(address(`mod/${name}`));
    assert.match(await page.locator(".notice").textContent(), /the mod STRONG\.INI[^]*25 → 99/);
    assert.ok(!(await page.content()).includes(folder), name);
  }
});

test("a report over an earlier one has only its own pages, and keeps other files", async (t) => {
  run("claims", "splash/lands-on-target", "unit-table/tank", "--html", "again");
  const own = { "again/claims/notes.html": "mine", "again/cases/mine.toml": "mine", "again/about.html": "mine" };
  write(own);
  run("claims", "unit-table/tank", "--html", "again");
  for (const stale of ["claims/splash.html", "cases/splash.lands-on-target.toml"]) {
    assert.ok(!existsSync(join(folder, "again", stale)), stale);
  }
  write({ "again/claims/refine.html": "mine" });
  const refused = attempt("claims", "refine/wait", "--html", "again");
  assert.deepEqual([refused.status, refused.stderr.includes("refine.html")], [2, true]);
  for (const name of [...Object.keys(own), "again/claims/refine.html"]) {
    assert.equal(readFileSync(join(folder, name), "utf8"), "mine");
  }
  const page = await open(t, "again/index.html");
  await page.locator(".row a").click();
  assert.match(await page.innerText("article:target"), /holds/);
});

test("what is downloaded runs by the command beside it, in any folder", async (t) => {
  run("claims", write({ "author/My Claim.toml": WRONG_TWICE }), "--html", "shared");
  const page = await open(t, "shared/claims/my-claim.html");
  assert.ok(!(await page.content()).includes(folder));
  const reader = join(folder, "reader");
  mkdirSync(reader);
  symlinkSync(process.env.DUNE_VERIFY, join(reader, "dune-verify"));
  for (const [name, said] of [["the case", /Is this true\? A tank costs 1/], ["the claim file", /refuted 2/]]) {
    const link = page.locator("#first").getByRole("link", { name });
    const [download] = await Promise.all([page.waitForEvent("download", { timeout: 10_000 }), link.click()]);
    await download.saveAs(join(reader, download.suggestedFilename()));
    const command = await link.locator("xpath=following-sibling::code").textContent();
    assert.match(execSync(command, { cwd: reader, env: { PATH: reader }, encoding: "utf8" }), said);
  }
});

for (const width of [1280, 360]) {
  test(`a target is in view and clear of the bar, ${width} pixels wide`, async (t) => {
    const page = await open(t, "site/index.html", { viewport: { width, height: 640 } });
    await page.locator(".row a").nth(60).focus();
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press("Shift+Tab");
      assert.ok(await page.locator(":focus").evaluate(isInView), `after ${presses + 1} presses`);
    }
    for (const typed of ["", "silo"]) {
      await page.getByLabel("Search").fill(typed);
      for (const link of await page.locator(".totals a:visible").all()) {
        await link.click();
        const target = page.locator(await link.getAttribute("href"));
        assert.ok((await target.isVisible()) && (await target.evaluate(isInView)), await link.textContent());
      }
    }
  });
}

test("a model's picture shows what its statement is about", async (t) => {
  const page = await open(t, "site/claims/cnc-placement.html");
  const cells = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((it) => `${it.getAttribute("x")},${it.getAttribute("y")}`));
  for (const [id, within, answer] of [["ring", "ring", /allowed here/], ["no-wall", "footprint", /refused here/]]) {
    const [thing] = await cells(`#${id} rect.own, #${id} rect.foreign`);
    assert.ok((await cells(`#${id} rect.${within}`)).includes(thing), id);
    assert.match(await page.innerText(`#${id} figcaption`), answer);
  }
  await page.goto(address("site/claims/starbound-dungeon-rules.html"));
  assert.equal(await page.locator("#unique-if-large rect.room").count(), 16);
  assert.match(await page.innerText("#unique-design"), /model, not the game[^]*have this very design/);
});

test("every citation link leads to its lines at its commit", async (t) => {
  const page = await open(t, "site/index.html");
  for (const { id, citations } of claims) {
    await page.goto(address(`site/claims/${id}.html`));
    const links = await page.locator(".citation h3 a").evaluateAll((all) => all.map((link) => link.href));
    const wanted = citations.map((it) => `${it.repository}/blob/${it.commit}/${it.file}#L${it.lines[0]}-L${it.lines[1]}`);
    assert.deepEqual(links, wanted);
    const astray = await page.locator('dd a[href^="#"]').evaluateAll((all) =>
      all.filter((link) => document.querySelector(`${link.hash} h3 a`)?.textContent !== link.textContent).length);
    assert.equal(astray, 0, id);
  }
});

test("a moved citation is quoted from where it is now, under its licence", async (t) => {
  const code = "int pay(int units)\n{\n\treturn units < 3;\n}\n";
  write({ "tree/pay.c": code });
  execSync("git init -q && git add . && git -c user.name=test -c user.email=test commit -qm test", { cwd: join(folder, "tree") });
  const { stdout } = spawnSync(process.env.DUNE_VERIFY, ["cite", "pay.c:2-3", "--checkout", "tree"], { cwd: folder, encoding: "utf8" });
  write({ "tree/pay.c": `\n\n\n${code}`, "moved.toml": WRONG_TWICE + stdout });
  run("claims", "moved.toml", "--checkout", "OpenDUNE=tree", "--html", "moved");
  const page = await open(t, "moved/claims/moved.html");
  await page.locator("#first").getByRole("link", { name: "pay.c:2-3" }).click();
  const card = page.locator(".citation:target");
  assert.match(await card.innerText(), /moved to line 5[^]*return units < 3;[^]*GPL-2\.0/);
  assert.deepEqual(await card.locator(".line").allTextContents(), ["5", "6"]);
  assert.match(await card.getByRole("link").getAttribute("href"), /pay\.c#L2-L3$/);
});

test("measure draws each spread, and a claim's text stays text there too", async (t) => {
  run("measure", "everyday/starport-price", "--by", "kind", "--html", "spread");
  const page = await open(t, "spread/index.html", { viewport: { width: 360, height: 740 } });
  const prices = page.getByRole("img", { name: /^price: count 1,?920/ });
  const counts = await prices.locator(".from-left").allTextContents();
  assert.equal(counts.reduce((sum, count) => sum + Number(count), 0), 1920);
  assert.equal(await page.getByRole("img", { name: /^price by kind/ }).locator("circle").count(), 4);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  run("measure", fileURLToPath(new URL("hostile.toml", import.meta.url)), "--by", "word", "--html", "spread");
  await page.reload();
  assert.ok((await page.innerText("main")).includes("</td><b>cell</b>"));
  assert.equal(await page.locator("b, img, script:not([src])").count(), 0);
});
