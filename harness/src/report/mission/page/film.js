// Reads the film that film.rs took, and tells what was where at any tick.
"use strict";

/** @typedef {"kind" | "house" | "position" | "hitpoints" | "full" | "facing" | "order" | "target" | "load" | "holds"} Key */
/** @typedef {{number: number} & Record<Key, number[]>} StoredTrack */
/** @typedef {{name: string, shape: string, letters: string, size: [number, number]}} Kind */
/** @typedef {[x: number, y: number]} Point In tiles. */
/**
 * @typedef {{tick: number, what: string, house: string, id: number | null, by_id: number | null,
 *   at: Point | null, text: string, main: boolean}} GameEvent
 */
/**
 * @typedef {object} Data
 * @property {{objects: Record<string, StoredTrack>, shots: Record<string, StoredTrack>}
 *   & Record<"tiles" | "credits" | "forces", number[][]>} film
 * @property {number} lastTick
 * @property {GameEvent[]} events
 * @property {{tick: number, records: [part: string, number: number][]} | null} difference
 * @property {[number, number]} span The rows and columns that are in play.
 * @property {Kind[]} kinds
 * @property {{name: string, colour: string}[]} houses
 * @property {{name: string, colour: string}[]} terrains
 * @property {string[]} orders
 * @property {number[]} plotted
 */

/** @type {<T extends Element>(selector: string, type: new () => T) => T} */
const element = (selector, type) => {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
};
/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
/** @type {(ticks: number) => string} */
const minutes = (ticks) => `${Math.floor(ticks / 3600)}:${String(Math.floor(ticks / 60) % 60).padStart(2, "0")}`;
/** @type {(number: number) => string} */
const grouped = (number) => number.toLocaleString("en");

/** @type {Data} */
const data = JSON.parse(element("#data", HTMLScriptElement).text);
const NONE = -1;
/** An object that is farther than this at its next position was carried there. */
const LONGEST_GLIDE = 3;

/** A value over time. */
class Series {
  /** @param {number[]} changes In turn the ticks since the last change, and the new value. */
  constructor(changes) {
    let tick = 0;
    this.ticks = changes.filter((_, n) => n % 2 === 0).map((since) => (tick += since));
    this.values = changes.filter((_, n) => n % 2 === 1);
  }

  /** The last change that has been made by a tick. @param {number} tick */
  place(tick) {
    let [low, high] = [0, this.ticks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.ticks[middle] <= tick) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** @param {number} tick */
  at(tick) {
    return this.values[this.place(tick)] ?? NONE;
  }
}

/** A unit or a structure, from its first moment on the map to its last. */
class Track {
  /** @param {number} id @param {StoredTrack} stored */
  constructor(id, { number, ...changes }) {
    this.id = id;
    this.number = number;
    const series = Object.entries(changes).map(([key, list]) => [key, new Series(list)]);
    this.series = /** @type {Record<Key, Series>} */ (Object.fromEntries(series));
    const { ticks, values } = this.series.kind;
    this.firstKind = data.kinds[values.find((it) => it !== NONE) ?? 0];
    this.sort = this.firstKind.shape === "structure" ? "structure" : "unit";
    this.from = ticks[0];
    this.until = values.at(-1) === NONE ? ticks[ticks.length - 1] : Infinity;
  }

  /** None while it is off the map. @param {number} tick @returns {Kind | undefined} */
  kind(tick) {
    return data.kinds[this.series.kind.at(tick)];
  }

  /** @param {number} place @returns {Point} */
  position(place) {
    const both = this.series.position.values[Math.max(0, place)];
    return [(both >> 12) / 16, (both & 0xfff) / 16];
  }

  /** Its tile, which for a structure is the top left one. @param {number} tick @returns {Point} */
  tile(tick) {
    const [x, y] = this.position(this.series.position.place(tick));
    return [Math.floor(x), Math.floor(y)];
  }

  /** Within a tile, a unit is drawn as if it went straight. @param {number} tick @returns {Point} */
  middle(tick) {
    const [place, { ticks }] = [this.series.position.place(tick), this.series.position];
    const [[x, y], [width, height]] = [this.position(place), this.firstKind.size];
    if (place < 0 || place + 1 === ticks.length || this.sort === "structure") return [x + (width - 1) / 2, y + (height - 1) / 2];
    const [toX, toY] = this.position(place + 1);
    const isCarried = Math.hypot(toX - x, toY - y) > LONGEST_GLIDE;
    const share = isCarried ? 0 : (tick - ticks[place]) / (ticks[place + 1] - ticks[place]);
    return [x + (toX - x) * share, y + (toY - y) * share];
  }

  /** How many ticks lie between a moment and its life. @param {number} tick */
  distanceInTime(tick) {
    return Math.max(this.from - tick, tick + 1 - this.until, 0);
  }
}

const [objects, shots] = [data.film.objects, data.film.shots].map((tracks) =>
  Object.entries(tracks).map(([id, stored]) => new Track(Number(id), stored)),
);
const tiles = data.film.tiles.map((changes) => new Series(changes));

/** What has a number at a tick, or else had it at the nearest time. @type {(sort: string, number: number, tick: number) => Track | undefined} */
const numbered = (sort, number, tick) =>
  objects
    .filter((it) => it.sort === sort && it.number === number)
    .sort((one, other) => one.distanceInTime(tick) - other.distanceInTime(tick))[0];

/** What the reader is looking at. */
const view = {
  tick: 0,
  /** The id of an object, which may never have been on the map. @type {number | null} */
  selected: null,
  /** The tile of the event that was chosen. @type {Point | null} */
  spot: null,
  zoom: 1,
  /** @type {Point} */
  centre: [32, 32],
};
const selectedTrack = () => objects.find((it) => it.id === view.selected);
