// The map's traces, and what lies under the pointer.

const PALETTE = (
  "#1f77b4 #e8710a #2a9d55 #d1383d #8a5fc0 #12a5b8 #d6569f #a08c00 #8c564b #3f51b5 " +
  "#6aa84f #b5446e #00897b #c98a2b #5c7f99 #7b2d8e #e06666 #4f7d1e #3d9be9 #a0522d"
).split(" ");
const UNKNOWN_COLOUR = "#d3d8de";
const LINK_WIDTHS = [0.5, 1.1, 2.2];
const MOST_LABELS = 36;
const REACH = 5; // pixels

const clusterColour = (cluster) =>
  cluster == null ? COLOURS.neither : PALETTE[(cluster - 1) % PALETTE.length];

function networkOf(map) {
  const nodes = rowsOf(map.works).map((row) => ({ ...row, work: works[row.id], links: [] }));
  nodes.sort((a, b) => b.work.citers - a.work.citers);
  const byNumber = new Map(nodes.map((node) => [node.id, node]));
  const links = rowsOf(map.links).map((row, at) => ({
    ...row,
    ends: [byNumber.get(row.first), byNumber.get(row.second)],
    quotes: map.quotes[at],
  }));
  for (const link of links) link.ends.forEach((node) => node.links.push(link));
  return { nodes, links };
}

const network = networkOf(data.map ?? {});

function lineTrace(links, color, width) {
  const along = (axis) => links.flatMap(({ ends }) => [ends[0][axis], ends[1][axis], null]);
  return {
    mode: "lines",
    x: along("x"),
    y: along("y"),
    line: { color, width, simplify: false },
    hoverinfo: "skip",
  };
}

/** `focus` has the `nodes` (a Set) and `links` to stand out, or is null. */
function mapTraces(colouring, focus) {
  const { nodes, links } = network;
  const weakest = links.at(-1).count;
  const band = (link) => Math.min(LINK_WIDTHS.length - 1, Math.floor(Math.log2(link.count / weakest)));
  const opacity = Math.min(0.55, 9 / Math.sqrt(links.length)) * (focus ? 0.5 : 1);
  const lines = LINK_WIDTHS.map((width, at) =>
    lineTrace(
      links.filter((link) => band(link) === at),
      `rgba(110, 125, 145, ${opacity})`,
      width,
    ),
  );
  const order = colouring.rank ? nodes.toSorted((a, b) => colouring.rank(a) - colouring.rank(b)) : nodes;
  const marker = {
    size: order.map((node) => node.size),
    color: order.map(colouring.colour),
    opacity: order.map((node) => (!focus || focus.nodes.has(node) ? 0.92 : 0.15)),
    line: {
      color: order.map((node) => (colouring.ringed?.(node) ? COLOURS.ink : (colouring.outline ?? "white"))),
      width: order.map((node) => (colouring.ringed?.(node) ? 2 : 0.7)),
    },
  };
  const points = {
    mode: "markers",
    x: order.map((node) => node.x),
    y: order.map((node) => node.y),
    marker,
    hoverinfo: "skip",
  };
  const lit =
    focus?.links.length === 1
      ? lineTrace(focus.links, COLOURS.ink, 3)
      : lineTrace(focus?.links ?? [], "rgba(27, 36, 48, 0.45)", 0.9);
  return [...lines, lit, points];
}

/** Axes that show these nodes with some of their surroundings. */
function axesAround(nodes) {
  function around(axis) {
    const [low, high] = [Math.min, Math.max].map((extreme) => extreme(...nodes.map((node) => node[axis])));
    const margin = Math.max(0.09, 0.4 - (high - low) / 2);
    return { visible: false, range: [low - margin, high + margin] };
  }
  return { xaxis: around("x"), yaxis: { ...around("y"), scaleanchor: "x" } };
}

/** From the map's units to the pixels of the plot, which has no margins. */
function projection(plot) {
  const [[left, right], [bottom, top]] = [plot.layout.xaxis.range, plot.layout.yaxis.range];
  const { clientWidth: width, clientHeight: height } = plot;
  return ({ x, y }) => [(width * (x - left)) / (right - left), (height * (top - y)) / (top - bottom)];
}

/** As many of the wished labels as fit in view without covering each other, the first first. */
function fittingLabels(plot, wishes) {
  const [pixels, boxes, labels] = [projection(plot), [], []];
  for (const { x, y, text, above, colour } of wishes) {
    const [exact, down] = pixels({ x, y });
    const half = text.length * (colour ? 3.5 : 2.9) + 5;
    const across = Math.min(Math.max(exact, half), plot.clientWidth - half);
    const box = [across - half, across + half, down - above - 9, down - above + 9];
    const inView = exact > 0 && exact < plot.clientWidth && box[2] > 0 && box[3] < plot.clientHeight;
    if (
      !inView ||
      boxes.some((other) => box[0] < other[1] && other[0] < box[1] && box[2] < other[3] && other[2] < box[3])
    )
      continue;
    boxes.push(box);
    labels.push(
      make(
        "span",
        {
          style: `left: ${across}px; top: ${down - above}px; color: ${colour ?? "inherit"}`,
          className: colour ? "cluster" : "",
        },
        text,
      ),
    );
    if (labels.length === MOST_LABELS) break;
  }
  return labels;
}

/** The node under a point, else the nearest link within reach, with the links in focus first. */
function thingAt(plot, focus, x, y) {
  const { nodes, links } = network;
  const pixels = projection(plot);

  function fromNode(node) {
    const [across, down] = pixels(node);
    const distance = Math.hypot(across - x, down - y);
    return distance <= node.size / 2 + 1 ? distance : Infinity;
  }

  function fromLink({ ends }) {
    const [[x0, y0], [x1, y1]] = ends.map(pixels);
    const [dx, dy] = [x1 - x0, y1 - y0];
    const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(x0 + along * dx - x, y0 + along * dy - y);
  }

  function nearest(things, distanceOf, reach) {
    let found = null;
    for (const thing of things) {
      const distance = distanceOf(thing);
      if (distance < reach) [found, reach] = [thing, distance];
    }
    return found;
  }

  return (
    nearest(nodes, fromNode, Infinity) ??
    nearest(focus?.links ?? [], fromLink, REACH) ??
    nearest(links, fromLink, REACH)
  );
}
