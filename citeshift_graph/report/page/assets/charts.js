// A story's two charts.

const COLOURS = {
  before: "#0072B2",
  after: "#D55E00",
  neither: "#9aa4b0",
  score: "#009E73",
  ink: "#1b2430",
  line: "#e2e6eb",
};
const FONT = { family: getComputedStyle(document.body).fontFamily, size: 11.5, color: "#5b6675" };

function chart(host, traces, { xaxis, yaxis, ...layout }) {
  const axis = {
    fixedrange: true,
    automargin: true,
    gridcolor: COLOURS.line,
    zerolinecolor: COLOURS.neither,
  };
  const axes = {
    xaxis: { ...axis, showgrid: false, zeroline: false, ...xaxis },
    yaxis: { ...axis, ...yaxis },
  };
  const whole = { font: FONT, margin: { l: 8, r: 8, t: 14, b: 8 }, ...axes, ...layout };
  Plotly.newPlot(host, traces, whole, { displayModeBar: false, responsive: true });
}

function yearsChart(host, years, sideOf) {
  const span = years.at(-1).year - years[0].year;
  const bars = {
    type: "bar",
    x: years.map((row) => row.year),
    y: years.map((row) => row.share),
    text: years.map((row) => count(row.citers)),
    textposition: span < 20 ? "outside" : "none",
    cliponaxis: false,
    width: 0.75,
    marker: { color: years.map((row) => COLOURS[sideOf(row.year) ?? "neither"]) },
    hovertext: years.map((row) => `${row.year}: ${count(row.citers)} of ${counted(row.papers, "paper")}`),
    hoverinfo: "text",
  };
  const margin = Math.max(0.6, (4 - span) / 2);
  chart(host, [bars], {
    xaxis: {
      tickformat: "d",
      dtick: Math.ceil((span + 1) / 10),
      range: [years[0].year - margin, years.at(-1).year + margin],
    },
    yaxis: { tickformat: ".2~%", nticks: 5 },
  });
}

function changeChart(host, steps) {
  const points = (name, key, rows, shift, marker) => ({
    name,
    mode: "markers",
    x: rows.map((row) => steps.indexOf(row) + shift),
    y: rows.map((row) => row[key]),
    hovertemplate: "%{y:.3f}",
    marker,
  });
  function drifts(name, passed, color) {
    const rows = steps.filter((row) => row.drift != null && passes(row.q) === passed);
    const reach = (bound) => rows.map((row) => Math.abs((row[bound] ?? row.drift) - row.drift));
    return {
      ...points(name, "drift", rows, -0.06, { size: 10, color, line: { color: COLOURS.ink, width: 1.5 } }),
      error_y: {
        array: reach("drift_high"),
        arrayminus: reach("drift_low"),
        color: COLOURS.ink,
        thickness: 1.3,
        width: 0,
      },
    };
  }
  const traces = [
    drifts(`Drift, q &lt; ${data.level}`, true, COLOURS.ink),
    drifts(`Drift, q ≥ ${data.level}`, false, "white"),
    points("He &amp; Chen's score", "score", steps, 0.06, {
      size: 8,
      symbol: "diamond",
      color: COLOURS.score,
    }),
  ];
  chart(
    host,
    traces.filter((trace) => trace.x.length),
    {
      showlegend: true,
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      xaxis: {
        tickvals: [...steps.keys()],
        ticktext: steps.map((row) => row.period),
        range: [-0.5, steps.length - 0.5],
      },
      yaxis: { rangemode: "tozero", nticks: 5 },
    },
  );
}
