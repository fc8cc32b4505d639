// Building elements. Text goes in as text, never as markup.

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(className, label, data) {
  const made = element("button", className, label);
  made.type = "button";
  Object.assign(made.dataset, data);
  return made;
}

export const isWild = (rank, hand) => rank === hand.wild && rank !== "JK";

export function face(rank, hand) {
  const made = element("span", isWild(rank, hand) ? "face wild" : "face", rank === "JK" ? "★" : rank);
  if (rank === "JK" || isWild(rank, hand)) made.title = rank === "JK" ? "Joker" : "Wild";
  return made;
}
