// The ways to colour the map, and the panel beside it. `select` takes a node, a link, a cluster or null.

const DRIFT_COLOURS = ["#fff1d6", "#f59a3c", "#a32c00"];
const SHARE_COLOURS = [COLOURS.before, "#f4f1ea", COLOURS.after];
const LISTED = 60;

/** The colour at a place from 0 to 1 on a scale. */
function shade(scale, place) {
  const along = Math.min(1, Math.max(0, place)) * (scale.length - 1);
  const first = Math.min(Math.floor(along), scale.length - 2);
  const channel = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const mixed = (at) =>
    channel(scale[first], at) * (first + 1 - along) + channel(scale[first + 1], at) * (along - first);
  return `rgb(${[1, 3, 5].map((at) => Math.round(mixed(at)))})`;
}

const swatch = (colour) => make("span.swatch", { style: `background: ${colour}` });

const members = (cluster) => network.nodes.filter((node) => node.cluster === cluster.cluster);

function choice(onclick, colour, words, number) {
  return make("button.choice", { onclick }, swatch(colour), make("span", words), make("span.note", number));
}

const nameAndTitle = (work) => [
  work.title ? shortLabel(work) : work.label,
  work.title && make("span.note.clamped", work.title),
];

function scaleKey(title, scale, ends, words) {
  return [
    make("h3", title),
    make("div.scale", { style: `background: linear-gradient(to right, ${scale})` }),
    make(
      "div.ends.note",
      ends.map((end) => make("span", end)),
    ),
    make("p.note", words),
  ];
}

function nodeChoices(nodes, colour, number, select) {
  return [
    nodes
      .slice(0, LISTED)
      .map((node) => choice(() => select(node), colour(node), nameAndTitle(node.work), number(node))),
    nodes.length > LISTED && make("p.note", `And ${count(nodes.length - LISTED)} more.`),
  ];
}

function byCluster(select) {
  const row = (cluster) =>
    choice(
      () => select(cluster),
      clusterColour(cluster.cluster),
      `${cluster.cluster}. ${cluster.label}`,
      counted(cluster.size, "work"),
    );
  const none = withCode(
    "No work here is in a cluster. `citeshift cluster` finds clusters, or says why there are none.",
  );
  const clusters = data.clusters.filter((cluster) => members(cluster).length);
  return {
    title: "By cluster",
    clusters,
    colour: (node) => clusterColour(node.cluster),
    key: () => [
      make("h3", "Clusters on the map"),
      clusters.at(-1)?.cluster > PALETTE.length &&
        make("p.note", "Colours repeat. Click a cluster to see it alone."),
      clusters.length ? clusters.map(row) : make("p.note", none),
    ],
  };
}

function byDrift(nodes, select) {
  const tested = nodes.filter((node) => node.drift != null).sort((a, b) => a.q - b.q || b.drift - a.drift);
  const most = Math.max(0.2, ...tested.map((node) => node.drift));
  const colour = (node) => (node.drift == null ? UNKNOWN_COLOUR : shade(DRIFT_COLOURS, node.drift / most));
  const changed = tested.filter((node) => passes(node.q)).length;
  const words =
    `In each work's period with the strongest evidence. A dark ring marks q < ${data.level}: ${count(changed)} of the ` +
    `${count(tested.length)} tested works here. The other colours may be chance, and grey works were not tested.`;
  return (
    tested.length && {
      title: "By change of role",
      colour,
      outline: "#b9c0c9",
      labelled: tested,
      rank: (node) => node.drift ?? -9,
      ringed: (node) => passes(node.q),
      key: () => [
        scaleKey("Drift", DRIFT_COLOURS, ["0", decimal(most)], words),
        nodeChoices(tested, colour, (node) => decimal(node.drift), select),
      ],
    }
  );
}

function byShare(nodes, select) {
  const rise = (node) => node.share_after - node.share_before;
  const known = (node) => node.share_before + node.share_after > 0;
  const moved = nodes.filter(known).sort((a, b) => Math.abs(rise(b)) - Math.abs(rise(a)));
  const colour = (node) =>
    known(node)
      ? shade(SHARE_COLOURS, node.share_after / (node.share_before + node.share_after))
      : UNKNOWN_COLOUR;
  const words =
    "The share of each period's papers that cite a work. Small counts differ by chance: the rankings have the tests. Grey works are rarely cited.";
  return (
    moved.length && {
      title: "By rise and fall",
      colour,
      outline: "#b9c0c9",
      key: () => [
        scaleKey(
          "When it is cited",
          SHARE_COLOURS,
          data.step.map((period) => `Only in ${period.name}`),
          words,
        ),
        nodeChoices(
          moved,
          colour,
          (node) => `${percent(node.share_before)} → ${percent(node.share_after)}`,
          select,
        ),
      ],
    }
  );
}

function clusterPanel(cluster, colour, select) {
  const own = members(cluster);
  const facts = dotted(
    counted(cluster.size, "work"),
    own.length < cluster.size && `${own.length} on the map`,
    cluster.median_year && `median year ${cluster.median_year}`,
  );
  return [
    make("h3", `${cluster.cluster}. ${cluster.label}`),
    make("p.note", facts),
    nodeChoices(own, colour, (node) => counted(node.work.citers, "citer"), select),
  ];
}

function nodePanel(node, colour, select) {
  const cluster = data.clusters.find((found) => found.cluster === node.cluster);
  const facts = dotted(
    `Cited by ${counted(node.work.citers, "paper")}`,
    node.drift != null && `drift ${decimal(node.drift)} in ${node.period} (q = ${probability(node.q)})`,
    cluster && `cluster ${cluster.cluster}: ${cluster.label}`,
  );
  const partner = (link) => link.ends.find((end) => end !== node);
  return [
    workCell(node.work),
    make("p.note", facts),
    make("h3", "Cited together with"),
    node.links.map((link) =>
      choice(
        () => select(link),
        colour(partner(link)),
        nameAndTitle(partner(link).work),
        counted(link.count, "paper"),
      ),
    ),
  ];
}

function linkPanel(link) {
  const quotes = link.quotes.map(quoteOf);
  const facts = dotted(
    link.same_paragraph != null && `${count(link.same_paragraph)} in one paragraph`,
    link.same_sentence != null && `${count(link.same_sentence)} in one sentence`,
    link.similarity != null && `${data.measure} similarity of titles ${decimal(link.similarity)}`,
    link.relation !== "unknown" && link.relation,
  );
  const [kind, total] =
    quotes[0]?.text == null
      ? ["Papers that cite both", link.count]
      : ["Sentences that cite both", link.same_sentence];
  const all = command("pairs", ...link.ends.map((node) => node.work.id), "--limit", "0");
  return [
    link.ends.map((node) => workCell(node.work)),
    make("h3", `Cited together by ${counted(link.count, "paper")}`),
    make("p.note", facts),
    quotes.length && make("h3", kind),
    quotes.map((quote) => quotation(quote)),
    quotes.length < total &&
      make("p.note", `From ${count(quotes.length)} of ${counted(total, "paper")}. `, all, " lists all."),
  ];
}
