// Plays the stills that film.rs took. Between two of them, units move in a straight line.
"use strict";
{
  /** @typedef {[number: number, kind: number, house: number, x: number, y: number, facing: number, hitpoints: number, order: number, load: number]} Unit */
  /** @typedef {[number: number, kind: number, house: number, tile: number, width: number, height: number, hitpoints: number, full: number]} Structure */
  /** @typedef {[index: number, terrain: number, fog: number]} Tile */
  /** @typedef {{tick: number, credits: number[], units: Unit[], structures: Structure[] | null, tiles: Tile[]}} Still */
  /**
   * @typedef {{stills: Still[], difference: number | null, span: [number, number], plotted: number[], shots: boolean[], flying: boolean[]}
   *   & Record<"houses" | "units" | "structures" | "orders" | "terrains" | "houseColours" | "groundColours", string[]>} Film
   */

  /** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
  const element = (id, type) => {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
    return found;
  };
  /** @param {HTMLCanvasElement} canvas */
  const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  /** @type {Film} */
  const film = JSON.parse(element("film", HTMLScriptElement).text);
  const { stills, span } = film;
  const map = element("map", HTMLCanvasElement);
  const slider = element("time", HTMLInputElement);
  const playButton = element("play", HTMLButtonElement);
  const fog = element("fog", HTMLInputElement);
  const lastTick = stills[stills.length - 1].tick;
  const OUTLINE = "#141418";
  const TICKS_A_SECOND = 60;
  /** A unit that is further than this in the next still was carried there, or is another. */
  const LONGEST_GLIDE = 12;
  const PLOT_MARGIN = 84;

  let tick = 0;
  let isPlaying = false;
  /** @type {{unit?: Unit, structure?: Structure}} */
  let selected = {};

  // A still lists only the tiles and structures that changed, so the map is kept as of one still.
  let applied = -1;
  /** @type {Tile[]} */
  const tiles = [];
  /** @type {Structure[]} */
  let structures = [];
  /** @type {Unit[]} */
  let units = [];

  function seek() {
    const next = stills.findIndex((still) => still.tick > tick);
    const place = next < 0 ? stills.length - 1 : Math.max(next - 1, 0);
    if (place < applied) applied = -1;
    while (applied < place) {
      const still = stills[++applied];
      for (const tile of still.tiles) tiles[tile[0]] = tile;
      structures = still.structures ?? structures;
    }
    const [now, later] = [stills[place], stills[place + 1] ?? stills[place]];
    const share = (tick - now.tick) / (later.tick - now.tick || 1);
    units = now.units.map(([number, kind, house, x, y, ...rest]) => {
      const [, , , toX = x, toY = y] = later.units.find((it) => it[0] === number && it[1] === kind) ?? [];
      const moved = Math.hypot(toX - x, toY - y) < LONGEST_GLIDE * 16 && !film.shots[kind] ? share : 0;
      return [number, kind, house, (x + (toX - x) * moved) / 16, (y + (toY - y) * moved) / 16, ...rest];
    });
  }

  /** @param {CanvasRenderingContext2D} pen @param {Structure} structure */
  function drawStructure(pen, [number, kind, house, tile, width, height, hitpoints, full]) {
    const [x, y] = [tile % 64, tile >> 6];
    pen.fillStyle = number === selected.structure?.[0] ? "#fff" : OUTLINE;
    pen.fillRect(x, y, width, height);
    pen.fillStyle = film.houseColours[house];
    pen.fillRect(x + 0.1, y + 0.1, width - 0.2, height - 0.2);
    pen.fillStyle = "#0007";
    pen.fillRect(x + 0.1, y + 0.1, width - 0.2, (height - 0.2) * Math.max(0, 1 - hitpoints / full));
    pen.fillStyle = "#fff";
    pen.fillText(film.structures[kind].slice(0, width * 2 - 1), x + width / 2, y + height / 2);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Unit} unit */
  function drawUnit(pen, [number, kind, house, x, y, facing]) {
    const isSelected = number === selected.unit?.[0];
    pen.save();
    pen.translate(x, y);
    pen.rotate((facing / 128) * Math.PI);
    pen.beginPath();
    if (film.shots[kind]) {
      pen.arc(0, 0, 0.15, 0, 2 * Math.PI);
    } else if (film.flying[kind]) {
      for (const [across, along] of [[0, -0.7], [0.5, 0.5], [-0.5, 0.5]]) pen.lineTo(across, along);
      pen.closePath();
    } else {
      pen.arc(0, 0, 0.42, -Math.PI / 2, 1.5 * Math.PI);
      pen.lineTo(0, 0);
    }
    pen.fillStyle = film.shots[kind] ? "#fff" : film.houseColours[house];
    [pen.strokeStyle, pen.lineWidth] = isSelected ? ["#fff", 0.25] : [OUTLINE, 0.09];
    pen.fill();
    pen.stroke();
    pen.restore();
  }

  function drawMap() {
    const [pen, scale] = [penOf(map), map.width / (span[1] - span[0])];
    pen.setTransform(scale, 0, 0, scale, -span[0] * scale, -span[0] * scale);
    [pen.font, pen.textAlign, pen.textBaseline] = ["0.8px system-ui, sans-serif", "center", "middle"];
    for (const [index, terrain] of tiles) {
      pen.fillStyle = film.groundColours[terrain];
      pen.fillRect(index % 64, index >> 6, 1.05, 1.05);
      if (film.terrains[terrain] !== "bloom") continue;
      pen.fillStyle = "#fff";
      pen.fillRect((index % 64) + 0.3, (index >> 6) + 0.3, 0.4, 0.4);
    }
    for (const structure of structures) drawStructure(pen, structure);
    for (const flies of [false, true]) {
      for (const unit of units.filter((it) => film.flying[it[1]] === flies)) drawUnit(pen, unit);
    }
    pen.fillStyle = "#000b";
    for (const [index] of fog.checked ? tiles.filter((it) => it[2]) : []) pen.fillRect(index % 64, index >> 6, 1, 1);
  }

  /** @param {number} ticks */
  const minutes = (ticks) => `${Math.floor(ticks / 3600)}:${String(Math.floor(ticks / 60) % 60).padStart(2, "0")}`;

  /**
   * Returns a function that draws one value of each house over time.
   * @param {string} id @param {(still: Still, house: number) => number} valueOf
   */
  function plot(id, valueOf) {
    const canvas = element(id, HTMLCanvasElement);
    const series = film.plotted.map((house) => stills.map((still) => valueOf(still, house)));
    const most = Math.max(1, ...series.flat());
    const [width, floor, pen] = [canvas.width - PLOT_MARGIN - 4, canvas.height - 32, penOf(canvas)];
    /** @type {(at: number, value: number) => [number, number]} */
    const point = (at, value) => [PLOT_MARGIN + (at / (lastTick || 1)) * width, floor - (value / most) * (floor - 14)];
    /** @param {string} colour @param {[number, number][]} points */
    const line = (colour, points) => {
      pen.beginPath();
      for (const [x, y] of points) pen.lineTo(x, y);
      [pen.strokeStyle, pen.lineWidth] = [colour, 2.5];
      pen.stroke();
    };
    canvas.addEventListener("click", ({ offsetX }) => {
      show((((offsetX * canvas.width) / canvas.clientWidth - PLOT_MARGIN) / width) * lastTick);
    });
    return () => {
      const colour = (/** @type {string} */ name) => getComputedStyle(canvas).getPropertyValue(name);
      pen.clearRect(0, 0, canvas.width, canvas.height);
      [pen.font, pen.fillStyle, pen.textAlign] = ["22px system-ui, sans-serif", colour("--quiet"), "right"];
      for (const value of [0, most]) pen.fillText(String(value), PLOT_MARGIN - 8, point(0, value)[1] + 7);
      pen.fillText(minutes(lastTick), canvas.width - 2, canvas.height - 4);
      line(colour("--rule"), [point(0, most), point(0, 0), point(lastTick, 0)]);
      series.forEach((values, n) => {
        line(film.houseColours[film.plotted[n]], values.map((value, place) => point(stills[place].tick, value)));
      });
      if (film.difference !== null) line(colour("--alarm"), [point(film.difference, 0), point(film.difference, most)]);
      line(colour("--ink"), [point(tick, 0), point(tick, most)]);
    };
  }

  const plots = [
    plot("credits", (still, house) => still.credits[house]),
    plot("forces", (still, house) => still.units.filter((it) => it[2] === house && !film.shots[it[1]]).length),
  ];

  function describeSelected() {
    /** @param {number[]} one @param {number[] | undefined} other */
    const isSame = (one, other) => one[0] === other?.[0] && one[1] === other[1];
    const unit = units.find((it) => isSame(it, selected.unit));
    const structure = structures.find((it) => isSame(it, selected.structure));
    if (unit) {
      const [number, kind, house, x, y, , hitpoints, order, load] = unit;
      const cargo = film.units[kind] === "harvester" ? `, load ${load}%` : "";
      const place = `[${Math.floor(x)}, ${Math.floor(y)}]`;
      return `Unit ${number}: ${film.houses[house]} ${film.units[kind]} at ${place}, ${hitpoints} hit points, order ${film.orders[order]}${cargo}.`;
    }
    if (structure) {
      const [number, kind, house, tile, , , hitpoints, full] = structure;
      return `Structure ${number}: ${film.houses[house]} ${film.structures[kind]} at [${tile % 64}, ${tile >> 6}], ${hitpoints} of ${full} hit points.`;
    }
    return selected.unit || selected.structure ? "It is not on the map now." : "Click a unit or a structure.";
  }

  /** @param {number} wanted */
  function show(wanted) {
    tick = Math.max(0, Math.min(lastTick, wanted));
    isPlaying &&= tick < lastTick;
    seek();
    drawMap();
    for (const draw of plots) draw();
    slider.value = String(Math.round(tick));
    playButton.textContent = isPlaying ? "Pause" : "Play";
    element("clock", HTMLOutputElement).value = `${minutes(tick)}, tick ${Math.round(tick)}`;
    element("details", HTMLElement).textContent = describeSelected();
  }

  let animation = 0;
  /** @param {number} before */
  function animate(before) {
    animation = requestAnimationFrame((now) => {
      if (!isPlaying) return;
      const speed = Number(element("speed", HTMLSelectElement).value);
      show(tick + (Math.max(0, now - before) / 1000) * TICKS_A_SECOND * speed);
      animate(now);
    });
  }

  playButton.addEventListener("click", () => {
    isPlaying = !isPlaying;
    show(isPlaying && tick === lastTick ? 0 : tick);
    cancelAnimationFrame(animation);
    animate(performance.now());
  });
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  fog.addEventListener("change", () => show(tick));
  map.addEventListener("click", ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX, offsetY].map((along) => span[0] + (along / map.clientWidth) * (span[1] - span[0]));
    const distance = (/** @type {Unit} */ unit) => Math.hypot(unit[3] - x, unit[4] - y);
    const [unit] = units.filter((it) => !film.shots[it[1]] && distance(it) < 0.8).sort((a, b) => distance(a) - distance(b));
    const structure = structures.find(([, , , tile, width, height]) => {
      const [across, down] = [x - (tile % 64), y - (tile >> 6)];
      return across >= 0 && across < width && down >= 0 && down < height;
    });
    selected = unit ? { unit } : { structure };
    show(tick);
  });
  if (film.difference !== null) {
    const at = film.difference;
    element("mark", HTMLElement).style.left = `calc(8px + (100% - 16px) * ${at / (lastTick || 1)})`;
    element("jump", HTMLButtonElement).addEventListener("click", () => {
      isPlaying = false;
      show(at);
    });
  }
  slider.max = String(lastTick);
  show(0);
}
