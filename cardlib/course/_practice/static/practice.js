// Shows the question and the verdict that Python drew, sends back each answer, and moves the focus.

const SETTLE_MS = 300; // a second press of Enter must not act on what has only just appeared
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

async function copyPython(button) {
  const code = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // a browser may refuse its clipboard
    button.textContent = "Selected: now copy it";
  }
}

function render({ model, el }) {
  const [question, verdict] = ["cardlib-question", "cardlib-verdict"].map((name) => {
    const part = el.appendChild(document.createElement("div"));
    part.className = name;
    return part;
  });
  verdict.role = "status";
  question.tabIndex = -1;
  const panel = () => el.closest(".cardlib-panel");
  const options = () => [...question.querySelectorAll("[data-key]:enabled")];
  let drawnAt = -Infinity;

  const send = (action, value) => model.send({ action, value, number: model.get("number") });
  // No choice is focused at first, so that Enter cannot pick one by accident.
  const focusMainControl = () => {
    const wouldRaiseKeyboard = matchMedia("(pointer: coarse)").matches;
    const box = wouldRaiseKeyboard ? null : question.querySelector("input");
    (verdict.querySelector("[data-send=next]") ?? box ?? question).focus({ preventScroll: true });
  };

  let shown = {};
  const draw = () => {
    const hadFocus = el.contains(document.activeElement);
    const [number, cards, news] = ["number", "cards", "news"].map((name) => model.get(name));
    const isNew = number !== shown.number || cards !== shown.cards;
    if (!isNew && news === shown.news) return;
    shown = { number, cards, news };
    if (isNew) question.innerHTML = cards; // otherwise what was typed stays
    verdict.innerHTML = news;
    if (!hadFocus) return;
    if (isNew) {
      drawnAt = performance.now();
      focusMainControl();
    }
    const part = news ? verdict : question;
    part.scrollIntoView({ block: "nearest" });
    part.firstElementChild.scrollIntoView({ block: "nearest" }); // its top, if it does not fit
  };

  el.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.matches("[data-copy]")) copyPython(button);
    if (!button?.dataset.send || performance.now() - drawnAt < SETTLE_MS) return;
    if (!el.contains(document.activeElement)) question.focus({ preventScroll: true });
    send(button.dataset.send, button.dataset.key ?? question.querySelector("input")?.value);
  });
  question.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input") && !event.isComposing;
    if (isTyping && event.key === "Enter") send("type", event.target.value);
    const all = options();
    if (!(event.key in ARROWS) || !all.length) return;
    event.preventDefault();
    const place = all.indexOf(event.target);
    all.at(place < 0 ? 0 : (place + ARROWS[event.key]) % all.length).focus();
  });
  // The notebook hands the keys to the whole panel.
  const stop = new AbortController();
  const onFocus = ({ target }) => target === panel() && focusMainControl();
  document.addEventListener("focusin", onFocus, { signal: stop.signal });

  model.on("change:cards change:news change:number", () => queueMicrotask(draw));
  draw();
  return () => stop.abort();
}

export default { render };
