// Figures and messages, as the page says them.

export const WAITING = "…";

export const magnitude = (value) => (value === "inf" ? Infinity : value);
export const number = (value, maximumFractionDigits = 1) =>
  value === "inf" ? "∞" : value.toLocaleString("en", { maximumFractionDigits, signDisplay: "negative" });
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const sentence = (words) => words[0].toUpperCase() + words.slice(1).replace(/[^.?…]$/, "$&.");
export const list = (items) => new Intl.ListFormat("en-GB").format(items);

/** What a search that gave up has shown of a length. */
export function bounds({ lower_bound, best, metric }) {
  if (best) return `between ${number(lower_bound)} and ${count(best.length, metric)}`;
  return lower_bound ? `at least ${count(lower_bound, metric)}` : "";
}

/** The paste box has a field for each option that the library's words name. */
export const forPage = (words) =>
  words.replaceAll("--goal", "Paste's Goal").replaceAll("--format", "Paste's Format").replaceAll("--pick", "Paste's Pick");
