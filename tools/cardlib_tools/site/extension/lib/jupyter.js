// JupyterLab's own classes and tokens, and a few small helpers.

export const jupyter = {}; // `borrow` fills it before any plug-in starts

export async function borrow(shared, namesByPackage) {
  const each = Object.entries(namesByPackage).map(async ([from, names]) => {
    const module = (await Object.values(shared[from])[0].get())();
    for (const name of names) jupyter[name] = module[name];
  });
  await Promise.all(each);
}

export function plugin(name, requires, activate, provides) {
  return { id: `cardlib:${name}`, autoStart: true, requires, activate, provides };
}

export function isBrowserEdition() {
  return jupyter.PageConfig.getOption("cardlibSite") === "true";
}

// A child that is a string goes in as text, never as HTML.
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function afterPause(milliseconds, action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

// A reload brings back every open notebook, and most of them lie behind another.
export function whenShown(widget) {
  return new Promise((resolve) => {
    const watcher = new ResizeObserver(() => {
      if (!widget.isVisible) return;
      watcher.disconnect();
      resolve();
    });
    watcher.observe(widget.node);
    widget.disposed.connect(() => watcher.disconnect());
  });
}

// Text and pictures keep changing size as they are drawn, so one scroll is not enough.
export function keepScrolling(scroll, milliseconds) {
  const stop = new AbortController();
  const timer = setInterval(scroll, 100);
  stop.signal.addEventListener("abort", () => clearInterval(timer));
  for (const input of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(input, () => stop.abort(), { capture: true, signal: stop.signal });
  }
  setTimeout(() => stop.abort(), milliseconds);
  scroll();
}

// Calls `dress` once for each element that matches, now or later.
export function forEachAdded(widget, selector, dress) {
  const done = new WeakSet();
  const look = () => {
    for (const found of widget.node.querySelectorAll(selector)) {
      if (!done.has(found)) dress(found);
      done.add(found);
    }
  };
  const watcher = new MutationObserver(look);
  watcher.observe(widget.node, { childList: true, subtree: true });
  widget.disposed.connect(() => watcher.disconnect());
  look();
}

export function indexOfCell(notebook, inside) {
  return notebook.widgets.findIndex((cell) => cell.node.contains(inside));
}
