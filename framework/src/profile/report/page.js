"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const total = (values) => values.reduce((a, b) => a + b, 0);
const range = (first, last) => (first === last ? `${first}` : `${first}–${last}`);

// Strings among the children become text nodes, so a name is never read as markup.
function make(namespace, tag, attributes, children) {
  const node = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) => make("1999/xhtml", tag, attributes, children);
const svg = (tag, attributes, ...children) => make("2000/svg", tag, attributes, children);
const box = (attributes, tip) => svg("rect", attributes, svg("title", {}, tip));
const label = (x, y, anchor, text) => svg("text", { x, y, "text-anchor": anchor }, text);

function scaled(value, base, units) {
  let unit = 0;
  for (; value >= base && unit < units.length - 1; ++unit) value /= base;
  return `${Number(value.toPrecision(value < 1000 ? 3 : 4))}${units[unit]}`;
}
const count = (n) => scaled(n, 1000, ["", " k", " M", " G", " T"]);
const time = (s) => (s ? scaled(s * 1e9, 1000, [" ns", " µs", " ms", " s"]) : "0");
const size = (b) => (b ? scaled(b, 1024, [" B", " KiB", " MiB", " GiB", " TiB"]) : "–");
const heat = (share) => `hsl(212 62% ${97 - 67 * (share || 0)}%)`;

// Round numbers from 0 to `limit`, about five of them.
function ticks(limit, smallestStep = 0) {
  const power = 10 ** Math.floor(Math.log10(limit / 5));
  const round = [1, 2, 5, 10].map((m) => m * power).find((s) => limit / s <= 6);
  const step = Math.max(round, smallestStep);
  return Array.from({ length: Math.floor(limit / step) + 1 }, (_, i) => i * step);
}

// Each bar has first, last, value, kind and tip.
function barChart(section, bars, format, axis) {
  if (bars.length === 0) return section.append(html("p", {}, "None in this run."));
  const [left, right, top, bottom] = [58, 545, 10, 160];
  const end = largest(bars.map((bar) => bar.last)) + 1;
  const peak = largest(bars.map((bar) => bar.value)) || 1;
  const x = (at) => left + (at / end) * (right - left);
  const y = (value) => bottom - (value / peak) * (bottom - top);
  const chart = svg("svg", { viewBox: "0 0 560 196", role: "img", "shape-rendering": "crispEdges" });
  for (const tick of ticks(peak, format === count ? 1 : 0)) {
    chart.append(svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick), stroke: "#e6eaee" }));
    chart.append(label(left - 6, y(tick) + 4, "end", format(tick)));
  }
  for (const tick of ticks(end, 1).filter((at) => at < end)) {
    chart.append(label(x(tick + 0.5), bottom + 16, "middle", tick.toLocaleString("en")));
  }
  chart.append(label((left + right) / 2, bottom + 32, "middle", axis));
  for (const bar of bars) {
    // At least one pixel wide, so that one slow level among thousands still shows.
    const room = x(bar.last + 1) - x(bar.first);
    const width = room > 5 ? room - 1 : Math.max(room, 1.2);
    const height = bottom - y(bar.value);
    const tip = `${axis} ${range(bar.first, bar.last)}: ${bar.tip}`;
    chart.append(box({ x: x(bar.first), y: y(bar.value), width, height, class: bar.kind }, tip));
  }
  section.append(chart);
}

function drawLevels(section, key, format) {
  const bars = data.levels.map((row) => ({
    first: row.level,
    last: row.last_level,
    value: row[key] / row.steps,
    kind: row.direction,
    tip: `${row.steps} steps, ${count(row.frontier)} vertices, ${count(row.edges)} edges, ` +
      `sent ${size(row.bytes_sent)}, ${time(row.seconds)}, slowest rank ${row.slowest_rank}`,
  }));
  barChart(section, bars, format, "level");
}

function drawDepths(section) {
  const { width, vertices } = data.depths;
  const bars = vertices.map((n, bin) => {
    const [first, end] = [bin * width, Math.min((bin + 1) * width, data.depths.count)];
    return { first, last: end - 1, value: n / (end - first), kind: "push", tip: `${n} vertices` };
  });
  barChart(section, bars, count, "depth");
}

// One cell a rank. With very many ranks, a cell shows the slowest of a group.
function heatStrip(phase) {
  const waits = phase.wait_seconds_by_rank;
  const seconds = phase.seconds_by_rank.map((s, rank) => s - waits[rank]);
  const group = Math.ceil(data.ranks / 256);
  const gap = data.ranks <= 16 ? 0.02 : 0;
  const peak = largest(seconds);
  const strip = svg("svg", {
    viewBox: `0 0 ${data.ranks} 1`,
    preserveAspectRatio: "none",
    "shape-rendering": "crispEdges",
  });
  for (let rank = 0; rank < data.ranks; rank += group) {
    const cell = seconds.slice(rank, rank + group);
    const tip = `rank ${range(rank, rank + cell.length - 1)}: ${time(largest(cell))}`;
    const fill = heat(largest(cell) / peak);
    strip.append(box({ x: rank, width: cell.length - gap, height: 1, fill }, tip));
  }
  return strip;
}

function drawPhases(table) {
  const heads = ["phase", "calls", "min", "mean", "max", "wait", "move", "slowest", "sent"];
  heads.push("peak memory");
  heads.push(data.ranks === 1 ? "rank 0" : `ranks 0 to ${data.ranks - 1}, from the left`);
  table.append(html("tr", {}, ...heads.map((head) => html("th", {}, head))));
  const parents = [];
  for (const phase of data.phases) {
    parents[phase.depth] = phase.name;
    const name = phase.name.slice(phase.depth ? parents[phase.depth - 1].length + 1 : 0);
    const cells = [
      phase.calls.toLocaleString("en"),
      ...[phase.min_seconds, phase.mean_seconds, phase.max_seconds].map(time),
      ...[phase.mean_wait_seconds, phase.mean_move_seconds].map(time),
      `rank ${phase.slowest_rank}`,
      size(phase.bytes_sent),
      size(phase.peak_bytes),
      heatStrip(phase),
    ];
    table.append(html("tr", { class: phase.depth ? "" : "top" },
      html("td", { style: `padding-left: ${7 + 14 * phase.depth}px`, title: phase.name }, name),
      ...cells.map((cell) => html("td", {}, cell))));
  }
}

function drawTraffic(section) {
  const { bytes, ranks_per_cell: group } = data.traffic;
  const peak = largest(bytes.map(largest));
  if (peak === 0) return section.append(html("p", {}, "Nothing was sent."));
  const [left, side] = [58, 320];
  const cell = side / bytes.length;
  const ranks = (at) => range(at * group, Math.min((at + 1) * group, data.ranks) - 1);
  const chart = svg("svg", { viewBox: "0 0 560 345", role: "img", "shape-rendering": "crispEdges" });
  chart.append(svg("rect", { x: left, width: side, height: side, fill: heat(0) }));
  bytes.forEach((row, from) => row.forEach((sent, to) => {
    if (sent === 0) return;
    const place = { x: left + to * cell, y: from * cell, width: cell, height: cell };
    const tip = `${ranks(from)} to ${ranks(to)}: ${size(sent)}`;
    chart.append(box({ ...place, fill: heat(0.1 + (0.9 * sent) / peak) }, tip));
  }));
  for (const at of ticks(bytes.length, 1).filter((tick) => tick < bytes.length)) {
    chart.append(label(left - 6, Math.max((at + 0.5) * cell + 4, 10), "end", `${at * group}`));
    chart.append(label(left + (at + 0.5) * cell, side + 16, "middle", `${at * group}`));
  }
  [1, 0.5, 0.1].forEach((share, row) => {
    const fill = heat(0.1 + 0.9 * share);
    chart.append(svg("rect", { x: 400, y: 20 * row, width: 16, height: 16, fill }));
    chart.append(label(422, 20 * row + 13, "start", size(share * peak)));
  });
  chart.append(label(400, 84, "start", `${size(total(bytes.map(total)))} in all`));
  section.append(chart);
}

document.title = byId("title").textContent = data.title || document.title;
const covered = ["in phases", `${(100 * data.covered_share).toFixed(1)}%`];
for (const [name, value] of [...data.settings, ["wall time", time(data.wall_seconds)], covered]) {
  byId("settings").append(html("div", {}, html("dt", {}, name), html("dd", {}, value)));
}
for (const note of data.notes) byId("notes").append(html("p", {}, note));
drawLevels(byId("frontier"), "frontier", count);
drawLevels(byId("time"), "seconds", time);
drawPhases(byId("phases"));
drawTraffic(byId("traffic"));
drawDepths(byId("depths"));
