// Plots a figure of each house over time. The colours come from the style sheet, and so follow dark mode.

const PLOT = { left: 44, right: 350, top: 8, floor: 112 };

/** A round step that makes at most so many marks. @type {(most: number, marks: number, units: number[]) => number} */
const roundStep = (most, marks, units) => units.find((unit) => most / unit <= marks) ?? most;

/**
 * Draws a plot, and returns the function that moves its line of the present.
 * @param {"credits" | "forces"} name @param {(tick: number) => void} goTo
 */
function plot(name, goTo) {
  const [svg, legend] = [element(`#${name} svg`, SVGSVGElement), element(`#${name} .legend`, HTMLElement)];
  const all = data.plotted.map((house) => ({ ...data.houses[house], series: new Series(data.film[name][house]) }));
  const most = all.reduce((most, { series }) => series.values.reduce((a, b) => Math.max(a, b), most), 1);
  /** @type {(tick: number) => string} */
  const x = (tick) => (PLOT.left + (tick / (data.lastTick || 1)) * (PLOT.right - PLOT.left)).toFixed(1);
  /** @type {(value: number) => string} */
  const y = (value) => (PLOT.floor - (value / most) * (PLOT.floor - PLOT.top)).toFixed(1);
  /** @type {(tag: string, attributes: Record<string, string>, text?: string) => SVGElement} */
  const add = (tag, attributes, text = "") => {
    const made = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.textContent = text;
    return made;
  };
  /** @type {(tick: number) => string} */
  const upright = (tick) => `M${x(tick)},${PLOT.top}V${PLOT.floor}`;

  svg.setAttribute("viewBox", `0 0 ${PLOT.right + 18} ${PLOT.floor + 18}`);
  const step = roundStep(most, 4, [1, 10, 100, 1000, 10000].flatMap((it) => [it, 2 * it, 5 * it]));
  for (let value = 0; value <= most; value += step) {
    add("path", { class: "grid", d: `M${PLOT.left},${y(value)}H${PLOT.right}` });
    add("text", { x: String(PLOT.left - 5), y: y(value), dy: "4", "text-anchor": "end" }, grouped(value));
  }
  const period = roundStep(data.lastTick, 6, [1, 5, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 36000].map((it) => 60 * it));
  for (let tick = 0; tick <= data.lastTick; tick += period) {
    add("path", { class: "grid", d: upright(tick) });
    add("text", { class: "time", x: x(tick), y: String(PLOT.floor + 14), "text-anchor": "middle" }, minutes(tick));
  }
  for (const { colour, series } of all) {
    const steps = series.ticks.map((tick, n) => `H${x(tick)}V${y(series.values[n])}`);
    add("path", { stroke: colour, d: `M${x(0)},${y(series.values[0])}${steps.join("")}H${PLOT.right}` });
  }
  if (data.difference) add("path", { class: "alarm", d: upright(data.difference.tick) });
  const now = add("path", { class: "now" });
  const figures = all.map(({ colour }) => {
    const item = legend.appendChild(document.createElement("li"));
    Object.assign(item.appendChild(document.createElement("span")), { className: "swatch" }).style.background = colour;
    return item.appendChild(new Text());
  });
  svg.addEventListener("click", ({ clientX }) => {
    const across = new DOMPoint(clientX).matrixTransform(svg.getScreenCTM()?.inverse()).x;
    goTo(((across - PLOT.left) / (PLOT.right - PLOT.left)) * data.lastTick);
  });
  return () => {
    now.setAttribute("d", upright(view.tick));
    all.forEach(({ name, series }, n) => (figures[n].data = `${name} ${grouped(Math.max(0, series.at(view.tick)))}`));
  };
}
