// What a whole panel needs from the browser: its own keys, a focus that stays, one move for a
// double click, and a notice when Python has gone.

const OWN_KEYS = "data-lm-suppress-shortcuts"; // JupyterLab's shortcuts stop at this attribute
const DOUBLE_CLICK_MS = 500;
// Where the focus goes when its control is switched off, best first.
const NEXT_MOVES = [
  ".cardlib-follows:enabled",
  "[data-pick], button.mod-primary:enabled",
  "button:enabled",
];
const GONE =
  "Switched off: Python was stopped or restarted. " +
  "To play, run the code cells from the top down to this one.";
const AWAY = "Switched off: the connection to Python is lost. Is JupyterLab still running?";

// Our JupyterLab extension listens for these, where it is installed.
function tellNotebook(panel, news) {
  panel.dispatchEvent(new Event(news, { bubbles: true }));
}

function keepKeys(panel, signal) {
  const onKey = (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    // The notebook's shortcuts match the focused element itself, so the mark must be on that.
    for (const old of [panel, ...panel.querySelectorAll(`[${OWN_KEYS}]`)]) old.removeAttribute(OWN_KEYS);
    if (modified && event.key === "s") return; // saving still works
    event.target.setAttribute(OWN_KEYS, "");
    if (event.key === "Escape" || (event.key === "Enter" && event.shiftKey)) {
      event.preventDefault();
      event.stopPropagation();
      panel.closest(".jp-Cell")?.focus({ preventScroll: true });
      if (event.key === "Enter") tellNotebook(panel, "cardlib-move-on");
    } else if (event.repeat && event.key === "Enter") {
      event.preventDefault(); // a key that is held down would play round after round
    } else if (/^\d$/.test(event.key) && !modified && !event.target.matches("select, textarea, [type=text], [type=number]")) {
      if (!event.repeat) panel.querySelector(`[data-key="${event.key}"]`)?.click();
    }
  };
  panel.addEventListener("keydown", onKey, { capture: true, signal });
}

// A control that is switched off drops the focus, and the next key would go to the notebook.
function keepFocus(panel, signal) {
  let timer = null;
  let waiting = false;
  let pressed = null;
  const moveOn = () => {
    const next = NEXT_MOVES.map((move) => panel.querySelector(move)).find(Boolean);
    if (waiting && document.activeElement === panel) next?.focus({ preventScroll: true });
    waiting &&= document.activeElement === panel;
  };
  const hold = () => {
    panel.focus({ preventScroll: true });
    [waiting, pressed] = [true, null];
  };
  const takeKeys = () => {
    hold();
    moveOn();
  };
  // A gold button that turns plain has done its job, as "New deal" has when the round begins.
  const notePress = ({ target }) => (pressed = target.closest("button.mod-primary"));
  const changes = new MutationObserver(() => {
    const focused = document.activeElement;
    const isSpent = focused.disabled || (pressed === focused && !focused.matches(".mod-primary"));
    if (panel.contains(focused) && isSpent) hold();
    clearTimeout(timer);
    if (waiting) timer = setTimeout(moveOn, 80); // one redraw arrives as several messages
  });
  changes.observe(panel, { subtree: true, childList: true, attributeFilter: ["disabled", "class"] });
  panel.tabIndex = -1;
  panel.addEventListener("cardlib-hold-focus", hold, { signal });
  panel.addEventListener("cardlib-take-keys", takeKeys, { signal });
  panel.addEventListener("click", notePress, { signal });
  signal.addEventListener("abort", () => changes.disconnect());
}

function ignoreSecondClicks(panel, signal) {
  let last = -Infinity;
  const onClick = (event) => {
    if (!event.target.closest("button:not(.cardlib-repeats), [data-pick]")) return;
    if (event.detail > 1 && event.timeStamp - last < DOUBLE_CLICK_MS) event.stopPropagation();
    else last = event.timeStamp;
  };
  panel.addEventListener("click", onClick, { capture: true, signal });
}

function watchKernel(panel, notice, model, signal) {
  const kernel = model.widget_manager?.kernel;
  let gone = false;
  const update = () => {
    gone ||= kernel?.isDisposed || /dead|restarting|terminating/.test(kernel?.status);
    const away = kernel?.connectionStatus && kernel.connectionStatus !== "connected";
    notice.textContent = gone ? GONE : away ? AWAY : "";
    panel.classList.toggle("cardlib-off", Boolean(gone || away));
    for (const part of panel.children) part.inert = (gone || away) && !part.contains(notice);
  };
  for (const news of [kernel?.statusChanged, kernel?.connectionStatusChanged, kernel?.disposed]) {
    news?.connect(update);
    signal.addEventListener("abort", () => news?.disconnect(update));
  }
  // A manual restart is told to the widgets, which mark their elements.
  model.on("comm_live_update", () => {
    queueMicrotask(() => {
      gone ||= panel.querySelector(".jupyter-widgets-disconnected") !== null;
      update();
    });
  });
  update();
}

function warnOfReload(panel, model, signal) {
  const onLeave = (event) => {
    if (model.get("in_play") && !panel.matches(".cardlib-off")) event.preventDefault();
  };
  window.addEventListener("beforeunload", onLeave, { signal });
}

function render({ model, el }) {
  const stop = new AbortController();
  const notice = el.appendChild(document.createElement("div"));
  notice.className = "cardlib-notice";
  notice.role = "status";
  // The element is put into its panel only after this function returns.
  const shown = new ResizeObserver(() => {
    const panel = el.closest(".cardlib-panel");
    if (!panel) return;
    shown.disconnect();
    panel.role = "group";
    panel.ariaLabel = model.get("title");
    keepKeys(panel, stop.signal);
    keepFocus(panel, stop.signal);
    ignoreSecondClicks(panel, stop.signal);
    watchKernel(panel, notice, model, stop.signal);
    warnOfReload(panel, model, stop.signal);
    tellNotebook(panel, "cardlib-shown");
  });
  shown.observe(el);
  return () => {
    shown.disconnect();
    stop.abort();
  };
}

export default { render };
