// Who held what and when, as bars.

const MOST_TICKS = 7;

function yearOf(date) {
  const [year, month] = (date === "now" ? data.now : date).split("-").map(Number);
  return year + (month ? (month - 1) / 12 : 0.5);
}

// A row for each person and post, with the years that each of its terms covers.
function timelineRows(terms) {
  const byNode = new Map();
  const rows = [];
  for (const term of terms) {
    if (!byNode.has(term.node)) byNode.set(term.node, new Map());
    const byPerson = byNode.get(term.node);
    if (!byPerson.has(term.person)) {
      byPerson.set(term.person, { term, bars: [], sources: new Set() });
      rows.push(byPerson.get(term.person));
    }
    const row = byPerson.get(term.person);
    const years = [term.start, term.end || term.inferred].filter(Boolean).map(yearOf);
    if (years.length) row.bars.push({ term, from: years[0], to: years.at(-1) });
    row.sources.add(term.source);
  }
  const start = (row) => row.bars[0]?.from ?? Number.MAX_VALUE;
  for (const row of rows) row.bars.sort((a, b) => a.from - b.from);
  // Posts that begin together stand by person, in the order of their line.
  const holder = ({ term }) => term.person.number;
  const written = ({ term }) => term.source.indexOf(term.node.name);
  return rows.sort((a, b) => start(a) - start(b) || holder(a) - holder(b) || written(a) - written(b));
}

function period(start, { end, inferred }) {
  const dotted = (date) => date?.replace("-", ".") ?? "?";
  const [zh, en] =
    end === "now" ? ["至今", "now"]
    : end || !inferred ? [dotted(end), dotted(end)]
    : inferred === "now" ? ["推定至今", "presumably now"]
    : [`约${dotted(inferred)}`, `about ${dotted(inferred)}`];
  return say(`${dotted(start)} – ${zh}`, `${dotted(start)} – ${en}`);
}

// The dates of a row's terms, with those that follow without a break joined.
function periods(bars) {
  const joined = [];
  for (const bar of bars) {
    const last = joined.at(-1);
    if (!last || bar.from > last.to + 0.1) joined.push({ ...bar, ending: bar.term });
    else if (bar.to >= last.to) Object.assign(last, { to: bar.to, ending: bar.term });
  }
  return joined.map(({ term, ending }) => element("div", "", period(term.start, ending)));
}

function scaleOf(rows) {
  const bars = rows.flatMap((row) => row.bars);
  const first = Math.floor(bars.reduce((year, bar) => Math.min(year, bar.from), Infinity));
  const last = Math.floor(bars.reduce((year, bar) => Math.max(year, bar.to), -Infinity)) + 1;
  const step = [1, 2, 5, 10, 20, 50].find((years) => last - first < years * MOST_TICKS) ?? 200;
  const ticks = [];
  for (let year = Math.ceil(first / step) * step; year <= last; year += step) ticks.push(year);
  const percent = (years) => `${(100 * years) / (last - first)}%`;
  const at = (made, from, to) => {
    made.style.left = percent(from - first);
    if (to) made.style.width = percent(to - from);
    return made;
  };
  return { ticks, at };
}

function drawBar({ term, from, to }, scale) {
  const bar = scale.at(element("span", "bar"), from, Math.max(from, to));
  bar.title = term.source;
  bar.classList.toggle("study", Boolean(term.study));
  bar.classList.toggle("unsure", !term.start || !term.end || Boolean(term.sequential));
  return bar;
}

function timeline(terms, describe) {
  const rows = timelineRows(terms);
  const scale = scaleOf(rows);
  const marks = (className, hasText) =>
    scale.ticks.map((year) => scale.at(element("span", className, hasText ? year : ""), year));
  const line = (className, who, dates, track) =>
    element("div", className, element("div", "who", ...who), element("div", "dates", ...dates), element("div", "track", ...track));
  const drawn = element("div", "timeline", element("div", "years", line("term axis", [], [], marks("tick", true))));
  paged(drawn, rows, (row) =>
    line("term", describe(row), row.bars.length ? periods(row.bars) : [say("时间不详", "no dates")],
      [...marks("rule", false), ...row.bars.map((bar) => drawBar(bar, scale))]));
  const key = say(
    "绿色是学习。浅色表示起止时间不全、是推断的，或是同一时期里历任的几个职位之一。",
    "Green is study. A pale bar has a missing or inferred date, or is one of a list of posts that share a period.",
  );
  return [drawn, element("p", "note", key)];
}
