// Works the controls, and keeps the moment and the selection in the page's address.

const TICKS_A_SECOND = 60;
/** Going to a place zooms in at least so far. */
const CLOSE_ZOOM = 3;
/** A press that moves by more pixels than this is a drag, and no click. */
const SLIP = 4;
const slider = element("#time", HTMLInputElement);
const [fog, follow] = ["#fog", "#follow"].map((id) => element(id, HTMLInputElement));
const playButton = element("#play", HTMLButtonElement);
let isPlaying = false;
let [animation, addressTimer] = [0, 0];

/** A screen reader is told only of what the reader has asked for, and never of a frame. @param {string} text */
const announce = (text) => (element("#status", HTMLElement).textContent = text);

function draw() {
  const followed = follow.checked ? selectedTrack() : undefined;
  if (followed?.kind(view.tick)) centreOn(followed.middle(view.tick));
  drawMap(fog.checked);
  for (const movePresent of plots) movePresent();
  const time = `${minutes(view.tick)}, tick ${grouped(view.tick)}`;
  element("#clock", HTMLElement).textContent = time;
  element("#details", HTMLElement).textContent = describeSelected();
  playButton.textContent = isPlaying ? "Pause" : "Play";
  if (!isPlaying || document.activeElement !== slider) slider.value = String(view.tick);
  if (!isPlaying) slider.setAttribute("aria-valuetext", time);
}

/** Browsers limit how often an address may change. */
function writeAddress() {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address(view.tick, view.selected, view.spot)), 100);
}

/** @param {number} tick */
function goTo(tick) {
  [view.tick, view.spot] = [clamp(Math.round(tick), 0, data.lastTick), null];
  if (isPlaying) play(true);
  draw();
  writeAddress();
}

/** @param {number | null} id */
function select(id) {
  const hasChanged = id !== view.selected;
  view.selected = id;
  if (hasChanged) listEvents("#life", eventsOfSelected());
  draw();
  announce(`${minutes(view.tick)}: ${describeSelected()}`);
}

/** @param {Point | undefined} point */
function lookAt(point) {
  if (!point) return;
  zoomTo(Math.max(view.zoom, CLOSE_ZOOM));
  centreOn(point);
}

/** @param {boolean} wanted */
function play(wanted) {
  cancelAnimationFrame(animation);
  isPlaying = wanted;
  let [exact, before] = [view.tick, performance.now()];
  /** @param {number} now */
  const frame = (now) => {
    exact += (Math.max(0, now - before) / 1000) * TICKS_A_SECOND * Number(element("#speed", HTMLSelectElement).value);
    [view.tick, view.spot, before] = [Math.min(data.lastTick, Math.floor(exact)), null, now];
    if (view.tick === data.lastTick) return togglePlay();
    draw();
    animation = requestAnimationFrame(frame);
  };
  if (isPlaying) animation = requestAnimationFrame(frame);
}

function togglePlay() {
  if (!isPlaying && view.tick === data.lastTick) view.tick = 0;
  play(!isPlaying);
  draw();
  writeAddress();
}

function readAddress() {
  const given = new URLSearchParams((location.hash || differenceAddress || "").slice(1));
  /** @type {(name: string) => number[]} */
  const numbers = (name) => (given.get(name)?.match(/\d+/g) ?? []).map(Number);
  const [[tick = 0], [id = null], [x, y]] = ["tick", "object", "at"].map(numbers);
  clearTimeout(addressTimer);
  play(false);
  [view.tick, view.spot] = [Math.min(tick, data.lastTick), y === undefined ? null : [x, y]];
  const track = objects.find((it) => it.id === id && it.kind(view.tick));
  lookAt(track?.middle(view.tick) ?? view.spot ?? (tick === data.difference?.tick ? marks[0]?.point(tick) : undefined));
  select(id);
}

/** Goes to an address even if it is the present one, as the view may have moved since. @param {string} hash */
function visit(hash) {
  clearTimeout(addressTimer);
  if (hash !== location.hash) history.pushState(null, "", hash);
  readAddress();
}

/** @param {GameEvent | undefined} event */
function visitEvent(event) {
  if (event) visit(address(event.tick, event.id, event.at));
  announce(event ? `${minutes(event.tick)} ${event.text}` : "There is no such event.");
}

/** @param {SubmitEvent} submission */
function find(submission) {
  submission.preventDefault();
  const [sort, number] = [element("#sort", HTMLSelectElement).value, element("#number", HTMLInputElement).valueAsNumber];
  const track = numbered(sort, number, view.tick);
  if (track) return visit(address(clamp(view.tick, track.from, Math.max(track.from, track.until - 1)), track.id, null));
  element("#details", HTMLElement).textContent = announce(`No ${sort} ${number} is ever on the map.`);
}

/** @param {number} across @param {number} down In tiles. */
function pan(across, down) {
  follow.checked = false;
  centreOn([view.centre[0] + across, view.centre[1] + down]);
  draw();
}

/** @param {number} factor */
function zoomBy(factor) {
  zoomTo(view.zoom * factor);
  const selected = selectedTrack();
  if (factor > 1 && selected?.kind(view.tick)) centreOn(selected.middle(view.tick));
  draw();
}

/** @param {Point} point @param {number} reach */
function pick(point, reach) {
  select(objectNear(point, reach)?.id ?? null);
  writeAddress();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => pan(-1, 0),
  ArrowRight: () => pan(1, 0),
  ArrowUp: () => pan(0, -1),
  ArrowDown: () => pan(0, 1),
  "+": () => zoomBy(1.5),
  "=": () => zoomBy(1.5),
  "-": () => zoomBy(1 / 1.5),
  ",": () => goTo(view.tick - 1),
  ".": () => goTo(view.tick + 1),
  " ": togglePlay,
  Enter: () => pick(view.centre, Infinity),
};
map.addEventListener("keydown", (press) => {
  if (!(press.key in KEYS) || press.ctrlKey || press.metaKey || press.altKey) return;
  press.preventDefault();
  KEYS[press.key]();
});

/** @type {{x: number, y: number, isDrag: boolean} | null} */
let grip = null;
map.addEventListener("pointerdown", ({ clientX, clientY, pointerId }) => {
  grip = { x: clientX, y: clientY, isDrag: false };
  map.setPointerCapture(pointerId);
});
map.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
  if (!grip || !buttons || (!grip.isDrag && Math.hypot(clientX - grip.x, clientY - grip.y) <= SLIP)) return;
  const tilesAPixel = tilesAcross() / map.clientWidth;
  pan((grip.x - clientX) * tilesAPixel, (grip.y - clientY) * tilesAPixel);
  grip = { x: clientX, y: clientY, isDrag: true };
});
// A finger is less exact than a tile of a small map.
map.addEventListener("click", ({ offsetX, offsetY }) => grip?.isDrag || pick(pointAt(offsetX, offsetY), Math.max(0.8, (10 * tilesAcross()) / map.clientWidth)));

document.addEventListener("click", (click) => {
  const link = click.target instanceof Element ? click.target.closest("a") : null;
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  visit(link.hash);
  // On a phone the lists are below the map. One who uses the keyboard stays in the list.
  if (click.detail > 0) map.scrollIntoView({ block: "nearest" });
});
for (const [id, type, listener] of /** @type {const} */ ([
  ["#play", "click", togglePlay],
  ["#time", "input", () => goTo(slider.valueAsNumber)],
  ["#earlier", "click", () => visitEvent(chosenEvents().filter((it) => it.tick < view.tick).at(-1))],
  ["#later", "click", () => visitEvent(chosenEvents().find((it) => it.tick > view.tick))],
  ["#closer", "click", KEYS["+"]],
  ["#farther", "click", KEYS["-"]],
  ["#fog", "change", draw],
  ["#follow", "change", () => (follow.checked && lookAt(selectedTrack()?.middle(view.tick)), draw())],
  ["#which", "change", showEvents],
])) {
  element(id, HTMLElement).addEventListener(type, listener);
}
element("#find", HTMLFormElement).addEventListener("submit", find);
window.addEventListener("hashchange", readAddress);
window.addEventListener("resize", draw);

const plots = [plot("credits", goTo), plot("forces", goTo)];
slider.max = String(data.lastTick);
if (differenceAddress) element("#jump", HTMLAnchorElement).href = differenceAddress;
zoomTo(1);
showEvents();
readAddress();
announce("");
