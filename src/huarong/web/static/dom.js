// Building the page. Users' words only ever become text nodes.

export const $ = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** One of the server's pictures, as an element. */
export function picture(svg) {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/** Mark the button with this value as the chosen one of its group. */
export function press(group, value) {
  for (const button of group.children) button.ariaPressed = button.value === value;
}

export function onChoice(group, choose) {
  for (const button of group.children) button.onclick = () => choose(button.value);
}

let toastTimer;

export function toast(words) {
  Object.assign($("toast"), { textContent: words, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 6000);
}

export const number = (value) =>
  value === "inf" ? "∞" : value.toLocaleString("en", { maximumFractionDigits: 1 });
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const sentence = (words) => words[0].toUpperCase() + words.slice(1).replace(/[^.?]$/, "$&.");
