// Drives the page of a mission, from a file.
import assert from "node:assert/strict";
import { copyFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { address, everywhere, fill, folder, isOnScreen, run, text, texts } from "./browsers.js";

const play = (...words) => JSON.parse(run("play", ...words, "--format", "json"));
const mission = play("crossing", "--html", "long.html");
const loss = mission.events.find((it) => it.what === "destroyed" && it.kind.endsWith("tank") && it.by_kind?.endsWith("tank"));
const picture = (page) => page.$eval("#map", (canvas) => canvas.toDataURL());
const goTo = (page, tick) => page.$eval("#time", (it, tick) => ((it.value = tick), it.dispatchEvent(new Event("input"))), tick);
const tickShown = async (page) => Number((await text(page, "#clock")).split("tick ")[1].replaceAll(",", ""));
async function find(page, number) {
  await fill(page, "#number", String(number));
  await page.keyboard.press("Enter");
}

test("a long mission is one small file", () => {
  assert.ok(mission.ticks > 40_000 && statSync(join(folder, "long.html")).size < 3e6);
});

everywhere("the heading names the winner, and the slider moves the map and the plots", "long.html", async (page) => {
  assert.match(await text(page, "h1"), /^Won at .* by atreides: no other house has a structure/);
  const look = async () => [await picture(page), await text(page, "#credits .legend"), await page.$eval("#forces .now", (it) => it.getAttribute("d"))];
  const start = await look();
  await goTo(page, 36_000);
  assert.equal(await text(page, "#clock"), "10:00, tick 36,000");
  (await look()).forEach((later, n) => assert.notEqual(later, start[n]));
  await goTo(page, 0);
  assert.deepEqual(await look(), start);
  assert.deepEqual((await texts(page, "#credits .time")).slice(0, 2), ["0:00", "5:00"]);
});

everywhere("an event leads to its moment and object, and tells what killed a tank", "long.html", async (page) => {
  await page.select("#which", "destroyed");
  assert.equal((await page.$$("#timeline a")).length, mission.events.filter((it) => it.what === "destroyed").length);
  await page.click(`#events a[href^="#tick=${loss.tick}&object=${loss.id}&"]`);
  assert.equal(await tickShown(page), loss.tick);
  assert.ok(await page.$eval("#map", (it) => it.classList.contains("zoomed") && it.getBoundingClientRect().top > -1));
  assert.ok((await text(page, "#life")).includes(`destroyed by ${loss.by_house} ${loss.by_kind} ${loss.by_number}`));
  // The details are those of the very tick.
  assert.ok((await text(page, "#details")).includes(`${loss.kind} ${loss.number} at [${loss.at.join(", ")}], 0 hit points`));
  await page.focus("#map");
  await page.keyboard.press(",");
  assert.match(await text(page, "#details"), /, [1-9]\d* hit points/);
  await goTo(page, mission.ticks);
  assert.match(await text(page, "#details"), /^Gone: at .* is destroyed by/);
});

everywhere("the address holds the moment and the selection", "long.html", async (page) => {
  await goTo(page, 1234);
  await find(page, 22);
  const details = await text(page, "#details");
  assert.match(details, /^atreides tank 22 at/);
  const shared = await page.evaluate(() => location.hash);
  await page.goto("about:blank");
  await page.goto(address("long.html") + shared);
  assert.deepEqual([await tickShown(page), await text(page, "#details")], [1234, details]);
  await find(page, 200);
  assert.match(await text(page, "#details"), /No unit 200/);
  await page.goto("about:blank");
  await page.goto(`${address("long.html")}#tick=99999999&object=<b>&at=1`);
  assert.equal(await tickShown(page), mission.ticks);
});

everywhere("the keyboard zooms, selects, follows and plays, and a screen reader hears of no frame", "long.html", async (page) => {
  await page.focus("#later");
  await page.keyboard.press("Enter");
  assert.equal(await tickShown(page), mission.events.find((it) => it.what === "placed").tick);
  await page.focus("#map");
  for (const key of ["+", "ArrowLeft", "-"]) {
    const before = await picture(page);
    await page.keyboard.press(key);
    assert.notEqual(await picture(page), before, key);
  }
  const { number, tick } = mission.events.find((it) => it.what === "unloaded" && it.house === "atreides");
  await goTo(page, tick + 300);
  await find(page, number);
  await page.focus("#follow");
  await page.keyboard.press(" ");
  const said = await page.$eval("#status", (it) => it.textContent);
  await page.focus("#map");
  await page.keyboard.press(" ");
  await page.waitForFunction((tick) => document.getElementById("time").valueAsNumber > tick + 600, {}, tick);
  await page.keyboard.press(" ");
  assert.equal(await page.$eval("#status", (it) => it.textContent), said);
  assert.equal((await page.$$("[aria-live], output, [role=status]")).length, 1);
  // What is followed is in the middle, where Enter selects.
  await goTo(page, tick + 900);
  const followed = await text(page, "#details");
  await page.keyboard.press("Enter");
  assert.deepEqual([await text(page, "#details"), followed.includes("harvester")], [followed, true]);
});

everywhere("a click on a unit gives its details", "long.html", async (page) => {
  await goTo(page, 100);
  const [x, y] = await page.evaluate(() => {
    const [middle, { left, top, width }] = [numbered("unit", 22, 100).middle(100), map.getBoundingClientRect()];
    return [left, top].map((edge, n) => edge + ((middle[n] - data.span[0]) * width) / (data.span[1] - data.span[0]));
  });
  await page.mouse.click(x, y);
  assert.match(await text(page, "#details"), /^atreides tank 22 at .* 200 hit points/);
});

everywhere("the plots follow a change to dark mode", "long.html", async (page) => {
  const ink = () => page.$eval("#credits .now", (it) => getComputedStyle(it).stroke);
  const light = await ink();
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  assert.notEqual(await ink(), light);
}, ["Chromium"]);

// In this port no structure's hit points ever change.
const port = `read -r _; echo '{"protocol": 2, "actions": ["play"], "fields": ["structure.hitpoints"], "reads": []}'; read -r _; n=0
  while read -r _; do n=$((n + 1)); echo "{\\"id\\": $n}"; done`;
const { difference } = play("--port", port, "--ticks", "30000", "--html", "differs.html");
everywhere("a difference opens at its tick, with its object, both values and the command", "differs.html", async (page) => {
  const [{ field, left, right }, tick] = [difference.values[0], difference.frame.toLocaleString("en")];
  assert.equal(await tickShown(page), difference.frame);
  assert.deepEqual((await text(page, "header") + await text(page, "#difference")).match(/(?<=differs .*tick |to tick |frame )[\d,]*\d/g), [tick, tick]);
  assert.match(await text(page, "#details"), new RegExp(` ${field.split(".")[1]} at .*, ${right} of`));
  assert.deepEqual((await texts(page, "#difference tr:nth-child(2) > *")), [field, left, right]);
  assert.ok((await text(page, "#difference")).includes(`run ${difference.file} --port`));
  assert.ok(await isOnScreen(page, "#difference h2"));
  assert.ok(await page.$eval("#map", (it) => {
    const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
    return data.some((red, n) => n % 4 === 0 && red === 255 && data[n + 1] === 31 && data[n + 2] === 143);
  }), "nothing is marked");
});

const name = "<img src=x onerror=throw(1)>.ini";
copyFileSync(new URL("../../../rust-engine/missions/quota.ini", import.meta.url), join(folder, name));
play(name, "--ticks", "50", "--html", "named.html");
everywhere("a scenario's name stays text", "named.html", async (page) => assert.equal(await text(page, "#name"), name));
