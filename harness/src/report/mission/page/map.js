// Draws the map, and finds what is at a point of it.

const map = element("#map", HTMLCanvasElement);
const OUTLINE = "#141418";
const MARK = "#ff1f8f";
const MOST_ZOOM = 8;
/** Letters are drawn from so many pixels to a tile. */
const LEGIBLE = 9;

/** @type {(corners: number, radius: number, turn: number) => Point[]} */
const polygon = (corners, radius, turn) =>
  Array.from({ length: corners }, (_, n) => {
    const angle = (2 * Math.PI * (n + turn)) / corners;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
/** Each points north. @type {Record<string, Point[]>} */
const OUTLINES = {
  foot: polygon(14, 0.34, 0),
  wheels: polygon(4, 0.56, 0),
  tracks: polygon(4, 0.6, 0.5),
  worker: polygon(6, 0.55, 0),
  aircraft: polygon(3, 0.75, 0),
  shot: polygon(8, 0.13, 0),
};

const tilesAcross = () => (data.span[1] - data.span[0]) / view.zoom;

/** Keeps the view on the map. @param {Point} point */
function centreOn([x, y]) {
  const [least, most] = [data.span[0] + tilesAcross() / 2, data.span[1] - tilesAcross() / 2];
  view.centre = [clamp(x, least, most), clamp(y, least, most)];
}

/** @param {number} zoom */
function zoomTo(zoom) {
  view.zoom = clamp(zoom, 1, MOST_ZOOM);
  centreOn(view.centre);
}

/** The point of the map under a pixel of the canvas. @type {(left: number, top: number) => Point} */
const pointAt = (left, top) => [
  view.centre[0] + (left / map.clientWidth - 0.5) * tilesAcross(),
  view.centre[1] + (top / map.clientWidth - 0.5) * tilesAcross(),
];

/** A unit comes before the structure under it. @param {Point} point @param {number} reach In tiles. */
function objectNear([x, y], reach) {
  /** @param {Track} track */
  const distance = (track) => {
    const [[middleX, middleY], [width, height]] = [track.middle(view.tick), track.firstKind.size];
    if (track.sort === "unit") return Math.hypot(middleX - x, middleY - y);
    return 0.6 + Math.max(0, Math.abs(middleX - x) - width / 2, Math.abs(middleY - y) - height / 2);
  };
  const near = objects.filter((it) => it.kind(view.tick) && distance(it) <= reach);
  return near.sort((one, other) => distance(one) - distance(other))[0];
}

/** @param {CanvasRenderingContext2D} pen @param {Track} track @param {boolean} hasLetters */
function drawObject(pen, track, hasLetters) {
  const [kind, { house, hitpoints, full, facing }] = [track.kind(view.tick), track.series];
  if (!kind) return;
  const [[width, height], angle] = [kind.size, (facing.at(view.tick) * Math.PI) / 4];
  pen.save();
  pen.translate(...track.middle(view.tick));
  pen.fillStyle = kind.shape === "shot" ? "#fff" : data.houses[house.at(view.tick)].colour;
  [pen.strokeStyle, pen.lineWidth] = [OUTLINE, 0.08];
  pen.beginPath();
  if (kind.shape === "structure") pen.rect(0.05 - width / 2, 0.05 - height / 2, width - 0.1, height - 0.1);
  // Only an aircraft's shape is turned, as a turned square would pass for a diamond.
  const turn = kind.shape === "aircraft" ? angle : 0;
  for (const [x, y] of OUTLINES[kind.shape] ?? []) {
    pen.lineTo(x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn));
  }
  pen.closePath();
  if (["wheels", "tracks", "worker"].includes(kind.shape)) {
    pen.moveTo(0.45 * Math.sin(angle), -0.45 * Math.cos(angle));
    pen.lineTo(0.75 * Math.sin(angle), -0.75 * Math.cos(angle));
  }
  pen.fill();
  pen.stroke();
  if (kind.shape === "structure") {
    pen.fillStyle = "#0007";
    pen.fillRect(-width / 2, -height / 2, width, height * clamp(1 - hitpoints.at(view.tick) / full.at(view.tick), 0, 1));
  }
  if (hasLetters || kind.shape === "structure") {
    // Browsers draw a font of under a pixel badly, even when it is scaled up.
    pen.scale(1 / 20, 1 / 20);
    pen.fillStyle = data.houses[house.at(view.tick)].name === "mercenary" ? OUTLINE : "#fff";
    pen.fillText(kind.letters, 0, 1);
  }
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Point} point @param {number} radius @param {string} colour */
function drawRing(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  for (const [style, width] of /** @type {const} */ ([[OUTLINE, 0.012], [colour, 0.007]])) {
    [pen.strokeStyle, pen.lineWidth] = [style, width * tilesAcross()];
    pen.stroke();
  }
}

/** @typedef {{track?: Track, point: (tick: number) => Point | undefined}} Mark */
/** Where each unit, structure and tile of the first difference is. */
const marks = (data.difference?.records ?? []).flatMap(/** @returns {Mark[]} */ ([part, number]) => {
  if (part === "tile") return [{ point: () => /** @type {Point} */ ([(number % 64) + 0.5, (number >> 6) + 0.5]) }];
  const shot = shots.find((it) => part === "unit" && it.number === number);
  const track = shot ?? numbered(part, number, data.difference?.tick ?? 0);
  return track ? [{ track: shot ? undefined : track, point: (tick) => track.kind(tick) && track.middle(tick) }] : [];
});

/** @param {boolean} hasFog */
function drawMap(hasFog) {
  const pen = /** @type {CanvasRenderingContext2D} */ (map.getContext("2d"));
  const pixels = Math.round(map.clientWidth * devicePixelRatio);
  if (map.width !== pixels || map.height !== pixels) map.width = map.height = pixels;
  const [scale, [left, top]] = [pixels / tilesAcross(), pointAt(0, 0)];
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  [pen.font, pen.textAlign, pen.textBaseline] = ["bold 13px system-ui, sans-serif", "center", "middle"];
  const ground = tiles.map((series) => series.at(view.tick));
  ground.forEach((value, index) => {
    const { name, colour } = data.terrains[Math.max(0, value) >> 1];
    pen.fillStyle = colour;
    pen.fillRect(index % 64, index >> 6, 1.2, 1.2);
    if (name !== "bloom") return;
    pen.fillStyle = "#fff";
    pen.fillRect((index % 64) + 0.3, (index >> 6) + 0.3, 0.4, 0.4);
  });
  /** @param {Track} track */
  const height = (track) => (track.sort === "structure" ? 0 : track.firstKind.shape === "aircraft" ? 2 : 1);
  const shown = objects.filter((it) => it.kind(view.tick)).sort((one, other) => height(one) - height(other));
  for (const track of [...shown, ...shots]) drawObject(pen, track, map.clientWidth / tilesAcross() >= LEGIBLE);
  pen.fillStyle = "#000b";
  ground.forEach((value, index) => hasFog && value & 1 && pen.fillRect(index % 64, index >> 6, 1, 1));
  const selected = selectedTrack();
  if (selected?.kind(view.tick)) drawRing(pen, selected.middle(view.tick), 0.3 + 0.6 * selected.firstKind.size[0], "#fff");
  else if (view.spot) drawRing(pen, [view.spot[0] + 0.5, view.spot[1] + 0.5], 0.9, "#fff");
  for (const { track, point } of marks) {
    const middle = point(view.tick);
    if (middle) drawRing(pen, middle, 0.8 + 0.6 * (track?.firstKind.size[0] ?? 1), MARK);
  }
  map.classList.toggle("zoomed", view.zoom > 1);
}
