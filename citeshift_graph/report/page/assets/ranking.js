// The rankings: one table, with a tab for each.

const FIRST_RANKS = 10;
const FIRST_WORDS = 4;
const DRIFT_KEY =
  "Drift is how far the typical citing sentence moved from the period before, with its 95% interval: near 0 when " +
  "nothing changed. q is the false discovery rate. Citers are the papers that cite the work in a sentence. " +
  "Click a work for its story, or a heading to sort.";

function verdictColumn(title, name, word) {
  function cell(row) {
    const q = row[name];
    const verdict = row.new ? "new" : passes(q) ? word : q == null ? "untested" : "candidate";
    const badge = make(verdict === word ? "span.badge.passed" : "span.badge", verdict);
    return [badge, make("div.note", q != null && `q = ${probability(q)}`)];
  }
  return { ...numberColumn(title, name), ascending: true, cell };
}

function roleColumns(by) {
  const words = (name, sign) => (row) =>
    row[name]?.length && make(`div.${name}`, `${sign} ${row[name].slice(0, FIRST_WORDS).join(", ")}`);
  const [gained, lost] = [words("gained", "+"), words("lost", "−")];
  return [
    by === "trend" && verdictColumn("Trend", "trend_q", "changed"),
    by === "score" && numberColumn("Mean score", "score", decimal),
    by !== "trend" && verdictColumn("Evidence", "q", "changed"),
    numberColumn(by === "evidence" ? "Period" : "Strongest step", "period", (name) => name),
    {
      ...numberColumn("Drift", "drift"),
      cell: (row) => [decimal(row.drift), make("div.note", interval(row))],
    },
    {
      title: "Citers",
      kind: "number",
      value: (row) => row.citers_after && row.citers_before + row.citers_after,
      cell: (row) => row.citers_after && `${count(row.citers_before)} → ${count(row.citers_after)}`,
    },
    { title: "Words gained and lost", kind: "words", cell: (row) => [gained(row), lost(row)] },
  ];
}

function citationColumns(by, rows) {
  const widest = Math.max(...rows.flatMap((row) => SIDES.map((side) => row[`share_${side}`] ?? 0)));
  const citers = (side, at) => ({
    ...numberColumn(make(`span.${side}`, data.step[at].name), `citers_${side}`),
    cell: (row) => [count(row[`citers_${side}`]), make("span.note", ` (${percent(row[`share_${side}`])})`)],
  });
  const shares = {
    title: "Share of the papers",
    value: (row) => row.share_after - row.share_before,
    cell: (row) => SIDES.map((side) => bar(row[`share_${side}`] / widest, side)),
  };
  return [
    verdictColumn("Evidence", "q", by),
    {
      title: "Citing papers",
      kind: "number",
      value: (row) => row.work.citers,
      cell: (row) => count(row.work.citers),
    },
    widest > 0 && [...SIDES.map(citers), shares],
  ];
}

function citationKey(by) {
  const [before, after] =
    data.step?.map((period) => `${counted(period.papers, "citing paper")} of ${period.name}`) ?? [];
  return present([
    before && by !== "retracted" && `Shares are of the ${before} and the ${after}.`,
    by === "rising" && "A new work is one that appeared in the later period.",
    "Click a work for its story, or a heading to sort.",
  ]).join(" ");
}

function startRankings() {
  const search = byId("ranking-search");
  let narrow;

  function applySearch() {
    const matches = matcher(search.value);
    narrow((row) => matches(namesOf(row.work), row.gained, row.lost));
  }

  search.oninput = applySearch;
  tabs(byId("ranking-tabs"), data.rankings, ({ by, rows: columns, total, finding, passed }) => {
    const rows = rowsOf(columns).map((row, at) => ({ ...row, rank: at + 1, work: works[row.id] }));
    const ofRoles = ["evidence", "trend", "score"].includes(by);
    const shown = present([
      { ...numberColumn("#", "rank"), kind: "number.rank", ascending: true },
      {
        title: "Work",
        ascending: true,
        value: (row) => row.work.title ?? row.work.label,
        cell: (row) => workCell(row.work),
      },
      ofRoles ? roleColumns(by) : citationColumns(by, rows),
    ]);
    const cut =
      total > rows.length && ` The table has the first ${count(rows.length)} of ${count(total)} rows.`;
    fill(byId("ranking-finding"), withCode(finding), cut).className = passed === 0 ? "warning" : "finding";
    fill(byId("ranking-key"), rows.length && (ofRoles ? DRIFT_KEY : citationKey(by)));
    narrow = sortableTable(
      byId("ranking-table"),
      shown,
      rows,
      FIRST_RANKS,
      (row) => (location.hash = storyAddress(row.work)),
    );
    applySearch();
  });
}
