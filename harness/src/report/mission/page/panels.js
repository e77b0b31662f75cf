// The lists of events, the time line, and the words on the selected object.

/** @type {(tick: number, object: number | null, spot: Point | null) => string} */
const address = (tick, object, spot) => `#tick=${tick}${object === null ? "" : `&object=${object}`}${spot ? `&at=${spot}` : ""}`;
/** @type {(event: GameEvent) => string} */
const colourOf = ({ house }) => data.houses.find(({ name }) => name === house)?.colour ?? "";

/** Each leads to its moment and place. @param {string} selector @param {GameEvent[]} events */
function listEvents(selector, events) {
  const items = new DocumentFragment();
  for (const event of events) {
    const link = items.appendChild(document.createElement("li")).appendChild(document.createElement("a"));
    link.href = address(event.tick, event.id, event.at);
    link.style.borderColor = colourOf(event);
    link.append(Object.assign(document.createElement("time"), { textContent: minutes(event.tick) }), ` ${event.text}`);
  }
  element(selector, HTMLElement).replaceChildren(items);
}

function chosenEvents() {
  const which = element("#which", HTMLSelectElement).value;
  return data.events.filter((it) => which === "all" || (which === "main" ? it.main : it.what === which));
}

/** The list has the same links, so the keyboard skips these. @param {number} tick @param {string} href @param {string} title */
function markTimeline(tick, href, title) {
  const mark = Object.assign(document.createElement("a"), { href, title, tabIndex: -1 });
  mark.style.left = `${(100 * tick) / (data.lastTick || 1)}%`;
  return element("#timeline", HTMLElement).appendChild(mark);
}

const differenceAddress = data.difference && address(data.difference.tick, marks.find((it) => it.track)?.track?.id ?? null, null);

function showEvents() {
  listEvents("#events", chosenEvents());
  element("#timeline", HTMLElement).replaceChildren();
  for (const it of chosenEvents()) {
    markTimeline(it.tick, address(it.tick, it.id, it.at), `${minutes(it.tick)} ${it.text}`).style.background = colourOf(it);
  }
  if (data.difference && differenceAddress) markTimeline(data.difference.tick, differenceAddress, "The first difference").className = "alarm";
}

/** What befell the selected object, and what it did to others. */
const eventsOfSelected = () => data.events.filter(({ id, by_id }) => view.selected !== null && [id, by_id].includes(view.selected));

/** @param {Track} track @param {Kind} kind */
function describe(track, kind) {
  /** @type {(key: Key) => number} */
  const now = (key) => track.series[key].at(view.tick);
  const [x, y] = track.tile(view.tick);
  const parts = [`${data.houses[now("house")].name} ${kind.name} ${track.number} at [${x}, ${y}]`];
  if (track.sort === "structure") {
    parts.push(`${now("hitpoints")} of ${now("full")} hit points`);
    if (now("holds") !== NONE) parts.push(`making or holding a ${data.kinds[now("holds")].name}`);
  } else {
    parts.push(`${now("hitpoints")} hit points`, `order ${data.orders[now("order")]}`);
    if (now("target") !== NONE) parts.push(`aiming at ${now("target") > 255 ? "structure" : "unit"} ${now("target") & 255}`);
    if (kind.name === "harvester") parts.push(`load ${now("load")}%`);
  }
  return `${parts.join(", ")}.`;
}

function describeSelected() {
  if (view.selected === null) return "Click a unit or a structure, or find one by its number.";
  const track = selectedTrack();
  const kind = track?.kind(view.tick);
  if (track && kind) return describe(track, kind);
  const end = data.events.find(({ id, what, tick }) => id === view.selected && ["destroyed", "removed"].includes(what) && tick <= view.tick);
  if (end) return `Gone: at ${minutes(end.tick)} ${end.text}.`;
  if (!track) return "It is never on the map as an object.";
  const where = view.tick < track.from ? "not on the map yet" : view.tick >= track.until ? "no longer on the map" : "docked or carried now";
  return `${track.firstKind.name} ${track.number} is ${where}.`;
}
