"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

// Charts

const SYMBOLS = { better: "triangle-up", worse: "triangle-down", equivalent: "square" };
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
const verdictColour = (verdict) => colour({ better: "--good", worse: "--bad" }[verdict] ?? "--quiet");

// One trace per verdict, since a trace's error bars have one colour.
function traces(chart) {
  const [along, across] = chart.kind === "rows" ? ["x", "y"] : ["y", "x"];
  const placed = chart.points.map((point, place) => ({ x: place, ...point }));
  return ["better", "worse", "equivalent", "inconclusive"].map((verdict) => {
    const points = placed.filter((point) => point.value !== null && point.verdict === verdict);
    const reach = (end) => points.map((p) => (p.ci ? 100 * Math.abs(p.ci[end] - p.value) : 0));
    const color = verdictColour(verdict);
    return {
      mode: chart.kind === "cost" ? "markers+text" : "markers",
      [along]: points.map((point) => 100 * point.value),
      [across]: points.map((point) => point.x),
      [`error_${along}`]: { array: reach(1), arrayminus: reach(0), color, thickness: 1.5, width: 0 },
      marker: {
        symbol: SYMBOLS[verdict] ?? "circle",
        size: verdict in SYMBOLS ? 12 : 9,
        color: verdict in SYMBOLS ? color : colour("--card"),
        line: { color, width: 1.5 },
      },
      text: points.map((point) => point.label),
      textposition: "top right",
      hovertext: points.map((point) => point.hover),
      hoverinfo: "text",
      cliponaxis: false,
    };
  });
}

function axes(chart, name) {
  const plain = { fixedrange: true, ticklabelstandoff: 6, automargin: true, gridcolor: colour("--line"), zeroline: false };
  const points = { ...plain, ticksuffix: "pp", zeroline: true, zerolinecolor: colour("--quiet") };
  const count = chart.points.length;
  const step = chart.kind === "series" ? Math.ceil(count / 12) : 1;
  const ticks = [...chart.points.keys()].filter((place) => place % step === 0);
  const labels = { ...plain, showgrid: false, tickvals: ticks, ticktext: ticks.map((t) => chart.points[t].label) };
  if (chart.kind === "rows") {
    // Lift and Gap stand side by side, so they share a scale.
    const shared = ["lift", "gap"].includes(name) ? [data.charts.lift, data.charts.gap] : [chart];
    const ends = shared.flatMap((other) => other?.points ?? []).flatMap((point) => point.ci ?? []);
    const range = [100 * Math.min(0, ...ends) - 4, 100 * Math.max(0, ...ends) + 4];
    const yaxis = { ...labels, range: [count - 0.5, -0.5] };
    return { height: 26 * count + 44, xaxis: { ...points, range }, yaxis };
  }
  const yaxis = { ...points, rangemode: "tozero" };
  if (chart.kind === "series") return { height: 280, xaxis: labels, yaxis };
  const range = [0, 1.15 * Math.max(...chart.points.map((point) => point.x))];
  return {
    height: 280,
    xaxis: { ...plain, range, title: { text: chart.axis } },
    yaxis: { ...yaxis, title: { text: "Pass rate over bare" } },
  };
}

function drawCharts() {
  for (const [name, chart] of Object.entries(data.charts)) {
    const layout = {
      showlegend: false,
      margin: { t: 12, r: 16, b: 30, l: 16 },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      font: { color: colour("--ink"), family: "system-ui, sans-serif", size: 12 },
      hoverlabel: { bgcolor: colour("--card"), font: { color: colour("--ink") } },
      ...axes(chart, name),
    };
    const holder = document.getElementById(`chart-${name}`);
    holder.style.height = `${layout.height}px`;
    Plotly.react(holder, traces(chart), layout, { displayModeBar: false, responsive: true });
  }
}

// Cases

const LAYERS = ["in the answer", "in the build", "on the ordinary path", "under stress"];
const MARKS = { pass: "●", fail: "✕" };

// Strings become text nodes, so nothing from a pack or an answer is parsed as HTML.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  for (const child of children) made.append(child);
  return made;
}

function finding(attempt, textChecked) {
  const layer = attempt.failed_at_layer;
  const where = textChecked ? `at layer ${layer ?? "?"}` : (LAYERS[layer] ?? "");
  const verdicts = { pass: "Passes", fail: `Fails ${where}`, ungraded: "Ungraded", error: "No answer" };
  const lines = [
    attempt.failed_checks.join(", "),
    attempt.factor && `${attempt.factor} ${data.factors[attempt.factor] ?? ""}`,
    attempt.detail,
    attempt.truncated && "The answer was cut off.",
    attempt.pack_names.length && `The pack names ${attempt.pack_names.join(", ")}, which the build lacks.`,
  ];
  return element(
    "p",
    attempt.outcome === "fail" ? "finding failed" : "finding",
    element("strong", attempt.outcome, verdicts[attempt.outcome] + (textChecked ? " (text-checked)" : "")),
    ...lines.filter(Boolean).map((line) => `\n${line}`),
  );
}

function listing(attempt) {
  if (!attempt.code) return element("p", "quiet", "No code was kept.");
  const named = [...attempt.detail.matchAll(/main\.c:(\d+)/g)].map((match) => Number(match[1]));
  const shown = element("pre", "code");
  attempt.code.trimEnd().split("\n").forEach((line, place) => {
    shown.append(element("span", named.includes(place + 1) ? "named" : "", `${line}\n`));
  });
  return shown;
}

function armColumn(arm, attempts, textChecked) {
  const column = element("div", "answer");
  const tabs = attempts.map((attempt) => {
    const tab = element("button", attempt.outcome, `${MARKS[attempt.outcome] ?? "○"} ${attempt.attempt}`);
    tab.ariaLabel = `${arm}, attempt ${attempt.attempt}: ${attempt.outcome}`;
    tab.onclick = () => {
      for (const other of tabs) other.ariaPressed = other === tab;
      while (column.children.length > 1) column.lastChild.remove();
      column.append(finding(attempt, textChecked), listing(attempt));
    };
    return tab;
  });
  column.append(element("nav", "", element("h3", "", arm), ...tabs));
  // Open on an attempt that went the way that most did.
  const count = (outcome) => attempts.filter((attempt) => attempt.outcome === outcome).length;
  const typical = count("pass") > count("fail") ? "pass" : "fail";
  if (tabs.length) tabs[Math.max(0, attempts.findIndex((a) => a.outcome === typical))].onclick();
  else column.append(element("p", "finding", "No answers to this case."));
  return column;
}

const dialog = document.querySelector("dialog");
const rows = [...document.querySelectorAll("tr[data-case]")];

function openCase(caseId) {
  const textChecked = "textChecked" in rows.find((row) => row.dataset.case === caseId).dataset;
  const holder = document.getElementById("answers");
  const columns = holder.dataset.arms.split(" ");
  holder.replaceChildren(...columns.map((arm) => armColumn(arm, data.answers[caseId]?.[arm] ?? [], textChecked)));
  document.getElementById("case-title").textContent = caseId;
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-case]");
  if (opener) openCase(opener.dataset.case);
});

document.getElementById("filter").addEventListener("change", ({ target }) => {
  for (const row of rows) row.hidden = target.value !== "" && row.dataset.effect !== target.value;
  for (const table of document.querySelectorAll(".grid table")) {
    table.hidden = !table.querySelector("tbody tr:not([hidden])");
  }
});

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
drawCharts();
