// Formats the results as Markdown tables.

const formatNumber = (value) =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });

const formatMet = (met) => (met === null ? "" : met ? "yes" : "NO");

/** Formats `rows` with `getCells`. Rows that have an `error` are listed below the table. */
function formatTable(headers, rows, getCells) {
  const failures = rows.filter((row) => row.error).map((row) => `${row.name} failed: ${row.error}`);
  const lines = [headers, ...rows.filter((row) => !row.error).map(getCells)];
  if (lines.length === 1) return failures.join("\n");
  const widths = headers.map((_, i) => Math.max(...lines.map((line) => line[i].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const formatLine = (line) => `| ${line.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`;
  return [...lines.map(formatLine), ...failures].join("\n");
}

export const formatPeerTable = (rows) =>
  formatTable(
    ["Row", "Peer", "Peer, ms", "Ours, ms", "Ratio", "Target", "Met", "Images"],
    rows,
    (row) => [
      row.name,
      row.peer,
      formatNumber(row.peerMs),
      formatNumber(row.ourMs),
      `${formatNumber(row.ratio)}×`,
      row.target === null ? "" : `${row.target}×`,
      formatMet(row.met),
      row.agree === null
        ? "not compared"
        : `${row.agree ? "agree" : "DISAGREE"}, ${(100 * row.differing).toFixed(2)}% differ`,
    ],
  );

export const formatBudgetTable = (rows) =>
  formatTable(["What a person feels", "Measured", "Budget", "Met"], rows, (row) => [
    row.name,
    `${formatNumber(row.measured)} ${row.unit}`,
    `${formatNumber(row.budget)} ${row.unit}`,
    formatMet(row.met),
  ]);
