// The co-citation map: what is selected, and what follows from it.

const FIRST_ROWS = 5;
const NAMED_CLUSTERS = 16;
const CROWD = 0.2; // in the map's units

function startMap() {
  const [plot, panel, tip, search] = ["plot", "panel", "tip", "search"].map((name) => byId(`map-${name}`));
  const { nodes, links } = network;
  const layout = {
    ...axesAround(nodes),
    margin: { l: 0, r: 0, t: 0, b: 0 },
    showlegend: false,
    dragmode: "pan",
    hovermode: false,
  };
  const config = {
    responsive: true,
    scrollZoom: true,
    displayModeBar: true,
    displaylogo: false,
    doubleClick: "autosize",
    modeBarButtons: [["zoomIn2d", "zoomOut2d", "autoScale2d"]],
  };
  const pixelsAUnit = Math.min(plot.clientWidth / 2.7, plot.clientHeight / 2.2);
  for (const node of nodes) node.size = 2 * node.radius * pixelsAUnit;
  let [colouring, selected, focus] = [null, null, null];

  /** What stands out on the map, and what the panel says. */
  function view() {
    if (selected?.ends) return [selected.ends, [selected], linkPanel(selected)];
    if (selected?.work)
      return [
        [selected, ...selected.links.flatMap((link) => link.ends)],
        selected.links,
        nodePanel(selected, colouring.colour, select),
      ];
    if (selected) return [members(selected), [], clusterPanel(selected, colouring.colour, select)];
    if (!search.value.trim()) return [null, [], colouring.key()];
    const matches = matcher(search.value);
    const found = nodes.filter((node) => matches(namesOf(node.work)));
    return [
      found,
      [],
      [
        make("h3", `${counted(found.length, "work")} found`),
        nodeChoices(found, colouring.colour, (node) => counted(node.work.citers, "citer"), select),
      ],
    ];
  }

  /** From a list, the map also moves to what was chosen. */
  function select(thing, move = true) {
    selected = thing;
    const [lit, litLinks, words] = view();
    if (move) Object.assign(layout, axesAround(lit?.length ? lit : nodes));
    focus = lit && { nodes: new Set(lit), links: litLinks };
    fill(panel, selected && make("button", { onclick: () => select(null) }, "← Whole map"), words).scrollTop =
      0;
    Plotly.react(plot, mapTraces(colouring, focus), layout, config).then(label);
  }

  function clusterLabel(cluster) {
    const own = members(cluster);
    // A cluster can lie in several places, so its name goes on top of the most crowded one.
    const crowds = own.map((node) =>
      own.filter((other) => Math.hypot(other.x - node.x, other.y - node.y) < CROWD),
    );
    const crowd = crowds.reduce((largest, other) => (other.length > largest.length ? other : largest));
    const quantile = (axis, share) =>
      crowd.map((node) => node[axis]).sort((a, b) => a - b)[Math.floor(share * crowd.length)];
    const text = cluster.label.match(/^.{1,32}(?=,|$)/u)?.[0] ?? cluster.label.split(",")[0];
    return {
      x: quantile("x", 0.5),
      y: quantile("y", 0.85),
      text,
      above: 15,
      colour: clusterColour(cluster.cluster),
    };
  }

  function label() {
    const largest = (colouring.clusters ?? [])
      .toSorted((a, b) => members(b).length - members(a).length)
      .slice(0, NAMED_CLUSTERS);
    const named = [...(focus?.nodes ?? colouring.labelled ?? nodes)].map(({ x, y, work, size }) => ({
      x,
      y,
      text: shortLabel(work),
      above: size / 2 + 7,
    }));
    fill(byId("map-labels"), fittingLabels(plot, [...(focus ? [] : largest.map(clusterLabel)), ...named]));
  }

  function pointedAt(event) {
    const box = plot.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    return { x, y, thing: thingAt(plot, focus, x, y) };
  }

  function hover(event) {
    const { x, y, thing } = pointedAt(event);
    tip.hidden = !thing || Boolean(event.target.closest(".modebar"));
    plot.classList.toggle("pointing", !tip.hidden);
    if (tip.hidden) return;
    if (thing.work) fill(tip, make("b", thing.work.label), make("div", thing.work.title));
    else
      fill(
        tip,
        make("b", pairName(thing)),
        make("div", `Cited together by ${counted(thing.count, "paper")}`),
      );
    tip.style.left = `${Math.max(0, Math.min(x + 14, plot.clientWidth - tip.offsetWidth))}px`;
    tip.style.top = `${y > plot.clientHeight / 2 ? y - 12 - tip.offsetHeight : y + 16}px`;
  }

  tabs(
    byId("map-tabs"),
    [byCluster(select), byDrift(nodes, select), byShare(nodes, select)].filter(Boolean),
    (chosen) => {
      colouring = chosen;
      select(null);
    },
  );
  search.oninput = () => select(null);
  plot.on("plotly_relayouting", () => fill(byId("map-labels")));
  plot.on("plotly_relayout", label);
  plot.addEventListener("mousemove", hover);
  plot.addEventListener("mouseleave", () => (tip.hidden = true));
  plot.addEventListener(
    "click",
    (event) => event.target.closest(".modebar") || select(pointedAt(event).thing, false),
  );
  // A plain turn of the wheel scrolls the page, not the map.
  plot.addEventListener("wheel", (event) => event.ctrlKey || event.metaKey || event.stopPropagation(), {
    capture: true,
  });

  function show(thing) {
    select(thing);
    byId("map").scrollIntoView();
  }

  if (data.clusters.length)
    sortableTable(byId("map-clusters"), clusterColumns(), data.clusters, FIRST_ROWS, show);
  sortableTable(byId("map-pairs"), pairColumns(), links, FIRST_ROWS, show);
}

function clusterColumns() {
  const name = (cluster) => [
    swatch(clusterColour(cluster.cluster)),
    ` ${cluster.cluster}. `,
    make("b", cluster.label),
  ];
  return [
    { title: "Cluster", ascending: true, value: (cluster) => cluster.cluster, cell: name },
    { title: "Its most cited work", cell: (cluster) => make("div.clamped", cluster.most_cited) },
    numberColumn("Works", "size"),
    numberColumn("Citations", "citations"),
    numberColumn("Median year", "median_year", (year) => year?.toString()),
  ];
}

const pairName = (link) => link.ends.map((node) => shortLabel(node.work)).join(" and ");

function pairColumns() {
  const end = (title, at) => ({ title, cell: (link) => make("div.work", nameAndTitle(link.ends[at].work)) });
  const relation = (link) => (link.relation === "unknown" ? null : link.relation);
  return [
    end("Work", 0),
    end("Cited with", 1),
    numberColumn("Papers", "count"),
    numberColumn("In one paragraph", "same_paragraph"),
    numberColumn("In one sentence", "same_sentence"),
    numberColumn("Title similarity", "similarity", decimal),
    { title: "Relation", ascending: true, value: relation, cell: relation },
  ];
}
