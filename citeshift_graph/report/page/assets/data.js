// What the report holds. Tables come as columns, and works and sentences go by number.

const data = JSON.parse(document.getElementById("data").textContent);

function rowsOf(columns = {}) {
  const names = Object.keys(columns);
  return (columns[names[0]] ?? []).map((_, at) =>
    Object.fromEntries(names.map((name) => [name, columns[name][at]])),
  );
}

const works = rowsOf(data.works).map((work) => ({ ...work, label: work.label ?? work.id }));

function quoteOf([paper, own, text, spans, section]) {
  return { paper: works[paper], own, text: data.texts[text], spans, section };
}

const passes = (q) => q != null && q < data.level;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A test of whether some texts hold every word of the query, whatever the case and the accents. */
function matcher(query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  return (...texts) => {
    const whole = words.length ? folded(texts.flat().join(" ")) : "";
    return words.every((word) => whole.includes(word));
  };
}

const namesOf = (work) => [work.label, work.title, work.id, work.doi];

const count = (number) => number?.toLocaleString("en") ?? "";
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
const decimal = (number) =>
  number
    ?.toFixed(3)
    .replace(/^-(?=0\.000)/, "")
    .replace("-", "−") ?? "";
const probability = (p) => (p == null ? "" : p < 0.001 ? p.toExponential(1) : p.toFixed(3));

function percent(share) {
  if (share == null) return "";
  return `${share >= 0.1 ? Math.round(100 * share) : Number((100 * share).toPrecision(2))}%`;
}

/** "Author (year)" of a label. */
const shortLabel = (work) => work.label.replace(/\).*/, ")").replace(/^(.{30}).{2,}/u, "$1…");
