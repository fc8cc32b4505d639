// localStorage, falling back to memory until the page closes if the browser refuses it.
const fallback = new Map();

export function load(name) {
  if (fallback.has(name)) return structuredClone(fallback.get(name));
  try {
    return JSON.parse(localStorage.getItem(`scorekeeper:${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(`scorekeeper:${name}`);
    else localStorage.setItem(`scorekeeper:${name}`, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, structuredClone(value));
  }
}

export const survivesReload = (name) => !fallback.has(name);
